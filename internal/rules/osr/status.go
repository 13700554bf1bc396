package osr

import (
	"fmt"
	"strconv"

	"github.com/spelltoll/spelltoll/internal/engine"
)

func status(t *engine.Turn, c *caster, card *engine.Card) error {
	now := c.condition(t)
	left, prepared := c.copiesLeft()
	card.Condition, card.Tone = string(now), engine.Bad
	if now == ok {
		card.Tone = engine.Good
	}
	card.Gauges = []engine.Gauge{{Label: "hp", Value: c.HP, Max: c.MaxHP, Tone: c.hpTone()}}
	if prepared > 0 {
		card.Gauges = append(card.Gauges, engine.Gauge{Label: "spells", Value: left, Max: prepared})
	}
	card.Stats = []engine.Stat{{Label: "level", Value: strconv.Itoa(c.Level)}}
	card.Settled = now == ok && c.HP == c.MaxHP && left == prepared && c.allPushes() == 0 && c.mayPrepare()
	c.explain(t, card)
	if now == dead {
		return nil
	}

	c.noteHealth(t, card)
	for i := range c.Spells {
		if s := &c.Spells[i]; s.Prepared > 0 {
			card.Actions = append(card.Actions, c.castAction(t, s))
		}
	}
	switch {
	case now == bleeding:
	case !c.mayPrepare():
		card.Note(engine.Plain, "Preparing again needs %s.", c.wait(t))
	case now != ok:
	case prepared == 0:
		card.Note(engine.Warning, "Nothing is prepared. There is room for %s.", describeSlots(c.slots(t)))
	default:
		card.Actions = append(card.Actions, engine.Action{
			Label: "prepare", Detail: "the same spells again", Tone: engine.Good,
			Question: engine.Question{Words: c.words("prepare", nil)},
		})
	}
	return nil
}

func (c *caster) hpTone() engine.Tone {
	switch {
	case c.HP <= 0:
		return engine.Bad
	case c.HP*2 <= c.MaxHP:
		return engine.Warning
	}
	return engine.Plain
}

func (c *caster) noteHealth(t *engine.Turn, card *engine.Card) {
	next, full := c.untilHP(t, c.HP+1), c.untilHP(t, c.MaxHP)
	switch now := c.condition(t); {
	case now == bleeding:
		card.Note(engine.Bad, "Dies in %s, at %s hp. Any healing, even 0, stops the bleeding.", c.roundsToLive(), engine.Number(-c.Level))
	case now == unconscious && c.untilAwake(t) == never:
		card.Note(engine.Warning, "Stable. Wakes only if healed to 1 hp.")
	case now == unconscious && c.HP > 0:
		card.Note(engine.Warning, "Out cold from backlash for another %s.", c.OutFor)
	case now == unconscious && c.OutFor > 0:
		card.Note(engine.Warning, "Stable. Wakes in %s; if healed to 1 hp, in %s.", c.untilAwake(t), c.OutFor)
	case now == unconscious:
		card.Note(engine.Warning, "Stable. Wakes in %s, or when healed to 1 hp.", c.untilAwake(t))
	case full == 0, full == never:
	case full == next:
		card.Note(engine.Plain, "Back to full hp after %s of rest.", full)
	default:
		card.Note(engine.Plain, "Heals %d hp after %s of rest, and fully after %s.", healingOption.Get(t), next, full)
	}
}

func (c *caster) castAction(t *engine.Turn, s *spell) engine.Action {
	action := engine.Action{Label: s.String()}
	switch push := c.nextPush(t, s); {
	case s.Left > 0:
		action.Detail, action.Words = copies(s.Left).String(), c.words("cast", s)
		if push.toHit {
			action.Detail += ", roll " + c.usualAttempt(t, 0).need()
			action.Outcomes = []engine.Outcome{works}
		}
	case s.Locked:
		action.Detail, action.Blocked, action.Tone = "a push failed", "locked", engine.Bad
	case !push.possible():
		action.Detail, action.Blocked = "no copy", "no push can succeed"
	default:
		action.Detail, action.Tone = "push: "+push.need(), engine.Warning
		if s.Level > 0 {
			action.Detail += fmt.Sprintf(", risks %s", c.backlashDice(s))
		}
		action.Question = engine.Question{Words: c.words("cast", s, pushFlag.String()), Outcomes: pushOutcomes}
	}
	if now := c.condition(t); now != ok && action.Blocked == "" {
		action.Blocked = string(now)
	}
	return action
}

// explain works the card's numbers out from the rules.
func (c *caster) explain(t *engine.Turn, card *engine.Card) {
	card.Because("%s has %s of %d hp: down at 0, and dead at %s, which is minus the level.",
		c, engine.Number(c.HP), c.MaxHP, engine.Number(-c.Level))
	if c.dead() {
		return
	}
	if c.Mended > 0 {
		card.Because("Each 24 hours of rest heal %d hp, and %s count so far.", healingOption.Get(t), c.Mended)
	}
	source := fmt.Sprintf("Level %d in %s gives", c.Level, bookOption.Get(t))
	if len(c.Slots) > 0 {
		source = "The sheet's own slots give"
	}
	card.Because("%s room for %s.", source, describeSlots(c.slots(t)))
	var unprepared []string
	for i := range c.Spells {
		switch s := &c.Spells[i]; {
		case s.Prepared == 0:
			unprepared = append(unprepared, fmt.Sprintf("%s (level %d)", s, s.Level))
		case s.Left == s.Prepared:
		case s.Left > 0:
			card.Because("%s (level %d) has %d of %s left.", s, s.Level, s.Left, copies(s.Prepared))
		case s.Locked:
			card.Because("%s (level %d) is locked by a failed push, until it is prepared again.", s, s.Level)
		default:
			push := c.nextPush(t, s)
			card.Because("%s (level %d) has no copy left: a push needs %s on %s, and a failure would be %s.",
				s, s.Level, push, push.dice(), severityOf(severityScore(t, s.Level, s.Pushes)))
		}
	}
	if unprepared != nil {
		card.Because("In the book but not prepared: %s.", engine.List(unprepared, "and"))
	}
	if !c.mayPrepare() {
		card.Because("Preparing again needs %s.", c.wait(t))
	}
}
