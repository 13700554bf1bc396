package osr

import "github.com/spelltoll/spelltoll/internal/engine"

type (
	rulebook   string
	rollRule   string
	ladderRule string
	method     string
)

const (
	swordsWizardry rulebook = "swords-wizardry"
	labyrinthLord  rulebook = "labyrinth-lord"

	under     rollRule = "under"
	atOrUnder rollRule = "at-or-under"

	perSpell  ladderRule = "spell"
	perCaster ladderRule = "caster"

	percentile method = "percentile"
	toHit      method = "to-hit"
)

var (
	bookOption = engine.AsOption(engine.Choice(engine.Param{
		Name: "book", Default: string(swordsWizardry), Help: "whose table of slots and length of round to use",
	}, swordsWizardry, labyrinthLord))
	startOption = engine.AsOption(engine.Int(engine.Param{
		Name: "start", Default: "50", Help: "the percentile target of a first push",
	}))
	stepOption = engine.AsOption(engine.Int(engine.Param{
		Name: "step", Default: "10", Help: "what each earlier push takes off that target",
	}))
	rollOption = engine.AsOption(engine.Choice(engine.Param{
		Name: "roll", Default: string(under), Help: "whether 1d100 must be under the target, or may equal it",
	}, under, atOrUnder))
	ladderOption = engine.AsOption(engine.Choice(engine.Param{
		Name: "ladder", Default: string(perSpell), Help: "count earlier pushes for each spell, or all together",
	}, perSpell, perCaster))
	boonOption = engine.AsOption(engine.Int(engine.Param{
		Name: "boon", Default: "0", Max: 100, Help: "the chance in 100 that a failure leaves a boon, not a corruption",
	}))
	methodOption = engine.AsOption(engine.Choice(engine.Param{
		Name: "method", Default: string(percentile), Help: "roll 1d100 for pushes, or 1d20 for every cast",
	}, percentile, toHit))
	targetOption = engine.AsOption(engine.Int(engine.Param{
		Name: "target", Default: "11", Help: "what 1d20 and the bonus must reach, with method=to-hit",
	}))
	escalateOption = engine.AsOption(engine.Switch(engine.Param{
		Name: "escalate", Default: "on", Help: "earlier successful pushes make a corruption worse",
	}))
	bleedingOption = engine.AsOption(engine.Switch(engine.Param{
		Name: "bleeding", Default: "on", Help: "a wound that leaves 0 hp or less bleeds 1 hp a round",
	}))
	rouseOption = engine.AsOption(engine.Duration(engine.Param{
		Name: "rouse", Default: "0m", Help: "the least time that a caster felled by backlash stays out",
	}))
	healingOption = engine.AsOption(engine.Int(engine.Param{
		Name: "healing", Default: "1", Help: "hit points healed by each 24 hours of rest",
	}))
)

func round(t *engine.Turn) engine.Seconds {
	if bookOption.Get(t) == labyrinthLord {
		return 10 * engine.Second
	}
	return engine.Minute
}
