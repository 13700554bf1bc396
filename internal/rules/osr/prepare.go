package osr

import (
	"fmt"
	"strings"

	"github.com/spelltoll/spelltoll/internal/engine"
)

// restToPrepare must be unbroken.
const restToPrepare = 8 * engine.Hour

var spellList = spellChoices(engine.Param{
	Place: engine.OptionalWord, Repeated: true, Placeholder: "SPELL[:LEVEL]",
	Help: "a spell, named once for each copy; with none, the last list again",
})

var prepareCommand = &engine.Command{
	Syntax: engine.Syntax{
		Name: "prepare", Summary: "prepare the day's spells, which clears every ladder and lock",
		Help: "The list replaces the last one, and must fit the caster's slots. Leave out :LEVEL for a built-in spell, " +
			"or one that the caster has had before.\n\n" +
			"The first time is free. After that it takes 8 unbroken hours of rest, and a new calendar day.",
		Examples: []string{`prepare Mira Sleep Sleep "Magic Missile" Web "Frost Lance:2"`, "prepare Mira"},
		Params:   engine.Params(actor, spellList),
	},
	Access: engine.Players,
	Run:    func(t *engine.Turn) error { return actor.Get(t).prepare(t, spellList.All(t)) },
}

func (c *caster) prepare(t *engine.Turn, list []spellChoice) error {
	if len(list) > 0 {
		if err := c.replaceList(t, list); err != nil {
			return err
		}
	}
	if err := c.checkUp(t, "prepare spells"); err != nil {
		return err
	}
	if _, prepared := c.copiesLeft(); prepared == 0 {
		return engine.Refuse("%s has no earlier list to repeat. Name the spells: there is room for %s.", c, describeSlots(c.slots(t)))
	}
	if !c.mayPrepare() {
		refusal := engine.Refuse("%s cannot prepare again yet.", c)
		if err := c.overrule(t, refusal, "That needs %s. Ruling: preparing takes 8 unbroken hours of rest and a new day.", c.wait(t)); err != nil {
			return err
		}
	}
	if err := c.checkSlots(t); err != nil {
		return err
	}
	if t.Explaining() {
		c.sayPrepared(t)
	}
	c.restoreSpells()
	c.RestOwed, c.PreparedToday = restToPrepare, true
	return nil
}

func (c *caster) replaceList(t *engine.Turn, list []spellChoice) error {
	for i := range c.Spells {
		c.Spells[i].Prepared = 0
	}
	// Levels go in first, so that one given anywhere in the list serves every copy.
	levels := map[string]int{}
	for _, choice := range list {
		if choice.level == unstated {
			continue
		}
		s, err := c.writeListed(t, choice)
		if err != nil {
			return err
		}
		if level, given := levels[s.Name.Key()]; given && level != s.Level {
			return twoLevels(s.Name, level, s.Level)
		}
		levels[s.Name.Key()] = s.Level
	}
	for _, choice := range list {
		s, err := c.writeListed(t, choice)
		if err != nil {
			return err
		}
		s.Prepared++
	}
	return nil
}

// writeListed writes one word of a list into the book, unless it is several spells joined by
// commas. A level on the last of them would otherwise make one new spell of them all.
func (c *caster) writeListed(t *engine.Turn, choice spellChoice) (*spell, error) {
	text := choice.name.String()
	_, listed := builtIn(choice.name)
	commas := strings.Count(text, ",")
	isNewName := choice.level != unstated && commas == strings.Count(text, ", ") // "Light, Greater:3"
	if commas == 0 || isNewName || listed || c.find(choice.name) >= 0 {
		return c.write(t, choice)
	}
	return nil, t.Missing(c, spellNoun, choice.name, nil).
		Hint("Put spaces between spells, not commas, as in: %s", engine.Join(append(c.words("prepare", nil), "Sleep", "Web")))
}

// restoreSpells gives back every prepared copy, and clears every ladder and lock.
func (c *caster) restoreSpells() {
	c.OtherPushes = 0
	for i := range c.Spells {
		s := &c.Spells[i]
		s.Left, s.Pushes, s.Locked = s.Prepared, 0, false
	}
}

func (c *caster) mayPrepare() bool { return c.RestOwed == 0 && !c.PreparedToday }

// breakRest starts the 8 hours again, unless they are already earned.
func (c *caster) breakRest(t *engine.Turn) {
	if c.RestOwed == 0 || c.RestOwed == restToPrepare {
		return
	}
	t.Warn(c, "%s loses %s of rest towards preparing: the 8 hours must be unbroken.", c, restToPrepare-c.RestOwed)
	c.RestOwed = restToPrepare
}

func untilMidnight(t *engine.Turn) engine.Seconds {
	return engine.Day - engine.Clock(t.Phase()).TimeOfDay()
}

// untilPrepared is how long a rest, begun now, would allow preparing.
func (c *caster) untilPrepared(t *engine.Turn) engine.Seconds {
	if c.PreparedToday {
		return max(c.RestOwed, untilMidnight(t))
	}
	return c.RestOwed
}

// wait says what stands between the caster and preparing again.
func (c *caster) wait(t *engine.Turn) string {
	rest := c.RestOwed.String() + " of unbroken rest"
	if c.RestOwed < restToPrepare {
		rest = c.RestOwed.String() + " more of this rest"
	}
	switch {
	case c.RestOwed == 0:
		return fmt.Sprintf("only a new day (in %s)", untilMidnight(t))
	case c.untilPrepared(t) > c.RestOwed:
		return fmt.Sprintf("%s and a new day (in %s)", rest, untilMidnight(t))
	}
	return fmt.Sprintf("%s (until %s)", rest, t.When(c.RestOwed))
}

func (c *caster) sayPrepared(t *engine.Turn) {
	var names []string
	var free [highestSpellLevel + 1]int
	copy(free[1:], c.slots(t))
	for _, s := range c.Spells {
		free[s.Level] -= s.Prepared
		if s.Prepared == 1 {
			names = append(names, s.String())
		} else if s.Prepared > 1 {
			names = append(names, fmt.Sprintf("%s ×%d", s.Name, s.Prepared))
		}
	}
	t.Good(c, "%s prepares %s.", c, engine.List(names, "and"))
	if c.allPushes() > 0 {
		t.Say(c, "Every ladder and lock is cleared.")
	}
	if empty := describeSlots(free[1:]); empty != describeSlots(nil) {
		t.Say(c, "Slots left empty: %s.", empty)
	}
}
