package amber

import (
	"fmt"

	"github.com/spelltoll/spelltoll/internal/engine"
)

// source is where a spell's power comes from.
type source string

const (
	fromLocal   source = "local"
	fromSelf    source = "self"
	fromBattery source = "battery"
	fromLogrus  source = "logrus"
)

var (
	spellToCast = engine.Named(engine.Param{
		Name: "spell", Placeholder: "DIFFICULTY|SPELL", Label: "spell or difficulty", Place: engine.Word, Noun: spellNoun,
		Offers: castable, Help: "a learned spell, or a difficulty from petty to god-like",
	})
	fromFlag = engine.Choice(engine.Param{
		Name: "from", Label: "source", Help: "where the power comes from; local, unless you say",
	}, fromLocal, fromSelf, fromBattery, fromLogrus)
	batteryFlag = engine.Named(engine.Param{
		Name: "battery", Noun: batteryNoun, Offers: engine.Offering(batteryNames),
		Help: "the battery to draw on; the emptiest that can pay, unless you say",
	})
	sleepFlag = engine.Duration(engine.Param{
		Name: "sleep", Access: engine.GameMaster, Help: "the length of any sleep or coma that the spell brings",
	})
)

var castCommand = &engine.Command{
	Syntax: engine.Syntax{
		Name: "cast", Summary: "cast a spell, from local power unless you name another source",
		Help: "The difficulties are petty, minor, average, difficult, challenging, hard, incredibly-hard and god-like. " +
			"Only life force (--from self) tires. It works in any shadow, and is never spent unasked.",
		Examples: []string{"cast Mira average", "cast Mira difficult --from self", "cast Mira hard --from self --sleep 2d"},
		Params:   engine.Params(actor, spellToCast, fromFlag, batteryFlag, sleepFlag),
	},
	Access: engine.Players,
	Run:    byActor(cast),
}

func cast(t *engine.Turn, c *sorcerer) error {
	from := fromFlag.Or(t, fromLocal)
	if batteryFlag.Given(t) {
		if from = fromFlag.Or(t, fromBattery); from != fromBattery {
			return engine.Invalid("--battery and --from %s name two sources. Leave one out.", from)
		}
	}
	s, err := c.findSpell(t, spellToCast.Get(t))
	if err != nil {
		return err
	}
	var chosen *battery
	if batteryFlag.Given(t) {
		if chosen, err = c.findBattery(t, batteryFlag.Get(t)); err != nil {
			return err
		}
	}
	if err := c.mustBeConscious(t, "cast"); err != nil {
		return err
	}
	switch from {
	case fromSelf:
		c.castFromLifeForce(t, s)
		return nil
	case fromBattery:
		err = c.castFromBattery(t, s, chosen)
	case fromLogrus:
		err = c.castFreely(t, s, c.logrusRefusal(), "through the Logrus")
	default:
		err = c.castFreely(t, s, c.localRefusal(t), "from local power")
	}
	if err == nil {
		t.Tally(c, castsTally, 1)
	}
	return err
}

// castFreely casts from a source that costs nothing, unless it is refused.
func (c *sorcerer) castFreely(t *engine.Turn, s spell, refusal *engine.Error, how string) error {
	if err := c.overrule(t, refusal, s.Difficulty); err != nil {
		return err
	}
	t.Good(c, "%s casts %s %s, at no cost.", c, s, how)
	return nil
}

func (c *sorcerer) castFromLifeForce(t *engine.Turn, s spell) {
	before := c.lifeForce(t)
	o := before.toll(s.Difficulty)
	if o.sleep != nil {
		o.sleep.Left = sleepFlag.Or(t, o.sleep.Left)
	}
	c.Strain, c.Sleep, c.Rested = o.strain, o.sleep, 0
	c.Endurance -= o.losesNow
	if !o.fails {
		t.Tally(c, castsTally, 1)
	}
	if t.Explaining() {
		c.explainToll(t, s, before, o)
	}
	c.wakeIfDue(t, 0)
}

// overrule returns a source's refusal, if it has one, with what would work
// instead. The Game Master can force a way past.
func (c *sorcerer) overrule(t *engine.Turn, refusal *engine.Error, d difficulty) error {
	if refusal == nil {
		return nil
	}
	if !t.Forced() {
		refusal = c.withAlternatives(t, refusal, d)
	}
	return t.Overrule(c, refusal)
}

// withAlternatives adds the sources that can pay for a spell to a refusal.
func (c *sorcerer) withAlternatives(t *engine.Turn, refusal *engine.Error, d difficulty) *engine.Error {
	var ways []string
	if c.localRefusal(t) == nil {
		ways = append(ways, "--from local (free)")
	}
	if c.logrusRefusal() == nil {
		ways = append(ways, "--from logrus (free)")
	}
	if b := c.emptiestToPay(d); b != nil {
		ways = append(ways, fmt.Sprintf("--from battery (%d of %s's %d)", d.charges(), b.Name, b.Charge))
	}
	ways = append(ways, fmt.Sprintf("--from self (result: %s)", c.lifeForce(t).forecast(d)))
	return refusal.Hint("To pay for it, use %s.", engine.List(ways, "or"))
}
