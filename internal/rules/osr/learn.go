package osr

import (
	"slices"

	"github.com/spelltoll/spelltoll/internal/engine"
)

var (
	learnedSpell   = spellChoices(engine.Param{Place: engine.Word, Help: "the spell to write in"})
	spellLevelFlag = engine.Int(engine.Param{
		Name: "level", Label: "spell level", Max: highestSpellLevel, Help: "its level, unless that is already known",
	})
	preparedFlag = engine.Int(engine.Param{
		Name: "prepared", Label: "copies prepared", Max: engine.MaxValues, Help: "copies in the last preparation",
	})
	leftFlag = engine.Int(engine.Param{
		Name: "left", Label: "copies left", Max: engine.MaxValues, Help: "how many of those are not yet cast",
	})
)

var learnCommand = &engine.Command{
	Syntax: engine.Syntax{
		Name: "learn", Summary: "write a spell into the book, or correct its level and copies",
		Help: "This is bookkeeping: it costs nothing, checks no slots, and leaves ladders and locks as they are. " +
			"A caster need not learn a spell before preparing it.\n\n" +
			"Without --left, copies already cast stay cast.",
		Examples: []string{`learn Mira "Frost Lance" --level 2`, "learn Mira Sleep --prepared 2 --left 1"},
		Params:   engine.Params(actor, learnedSpell, spellLevelFlag, preparedFlag, leftFlag),
	},
	Access: engine.GameMaster,
	Run:    func(t *engine.Turn) error { return actor.Get(t).learn(t, learnedSpell.Get(t)) },
}

func (c *caster) learn(t *engine.Turn, choice spellChoice) error {
	level := spellLevelFlag.Or(t, choice.level)
	if choice.level != unstated && choice.level != level {
		return twoLevels(choice.name, choice.level, level)
	}
	s, err := c.write(t, spellChoice{choice.name, level})
	if err != nil {
		return err
	}
	spent := s.Prepared - s.Left
	s.Prepared = preparedFlag.Or(t, s.Prepared)
	s.Left = leftFlag.Or(t, max(0, s.Prepared-spent))
	switch {
	case s.Left > s.Prepared:
		return engine.Refuse("%s cannot have %s of %s left, with %d prepared. Give --prepared %d too.",
			c, copies(s.Left), s, s.Prepared, s.Left)
	case s.Prepared == 0:
		t.Say(c, "%s knows %s (level %d): not prepared.", c, s, s.Level)
	default:
		t.Say(c, "%s knows %s (level %d): %d of %s left.", c, s, s.Level, s.Left, copies(s.Prepared))
	}
	return nil
}

func twoLevels(name engine.Name, one, other int) error {
	return engine.Invalid("%s is given as both level %d and level %d. Give it one level.", name, one, other)
}

// forget takes one prepared copy for the day, or erases a spell that is not prepared.
func forget(t *engine.Turn, c *caster, name engine.Name) error {
	i := c.find(name)
	if i < 0 {
		if listed, found := builtIn(name); found {
			return engine.Refuse("%s has no copy of %s to forget. %s", c, listed.Name, c.preparedHint(t))
		}
		return t.Missing(c, spellNoun, name, bookNames(t, c))
	}
	switch s := &c.Spells[i]; {
	case s.Left > 0:
		s.Left--
		t.Say(c, "%s forgets a prepared copy of %s: %d of %d left.", c, s, s.Left, s.Prepared)
	case s.Prepared > 0:
		return engine.Refuse("%s has no copy of %s left to forget. To strike it from the list: %s",
			c, s, engine.Join(c.words("learn", s, "--prepared", "0")))
	default:
		t.Say(c, "%s was not prepared, so it is erased from the spellbook of %s.", s, c)
		c.Spells = slices.Delete(c.Spells, i, i+1)
	}
	return nil
}
