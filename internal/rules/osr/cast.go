package osr

import "github.com/spelltoll/spelltoll/internal/engine"

var (
	castSpell = engine.Named(engine.Param{
		Name: "spell", Place: engine.Word, Noun: spellNoun, Offers: engine.Offering(preparedNames), Help: "a prepared spell",
	})
	pushFlag   = engine.Switch(engine.Param{Name: "push", Help: "with no copy left, take the risk"})
	targetFlag = engine.Int(engine.Param{
		Name: "target", Access: engine.GameMaster, Help: "what this 1d20 must reach, with method=to-hit",
	})
	modifierFlag = engine.Int(engine.Param{
		Name: "modifier", Min: -engine.MaxNumber, Access: engine.GameMaster, Help: "for this attempt; a positive one helps",
	})
)

var castCommand = &engine.Command{
	Syntax: engine.Syntax{
		Name: "cast", Summary: "cast a prepared copy, or push a spell that has none left",
		Help: "A prepared copy is safe, and is always used first. With none left the cast is a push: " +
			"without --push you are told the stakes, and nothing happens.\n\n" +
			"A push rolls the attempt (1d100, or 1d20 with method=to-hit). A failure then rolls the backlash " +
			"(a hit die for each spell level) and, if boons are on, 1d100 for one.",
		Examples: []string{"cast Mira Sleep", "cast Mira Sleep --push", "cast Mira Web --push --dice 73,2+4"},
		Params:   engine.Params(actor, castSpell, pushFlag, targetFlag, modifierFlag),
	},
	Access: engine.Players,
	Run:    func(t *engine.Turn) error { return actor.Get(t).cast(t, castSpell.Get(t)) },
}

func (c *caster) cast(t *engine.Turn, name engine.Name) error {
	s, err := c.spellToCast(t, name)
	if err != nil {
		return err
	}
	if err := c.checkUp(t, "cast"); err != nil {
		return err
	}
	if s.Prepared == 0 {
		if err := c.overrule(t, engine.Refuse("%s has not prepared %s.", c, s), "%s", c.preparedHint(t)); err != nil {
			return err
		}
	}
	// The Game Master who forces an unprepared spell grants a copy, unless it is to be pushed.
	if s.Left > 0 || s.Prepared == 0 && !pushFlag.Get(t) {
		c.castCopy(t, s)
	} else if err := c.push(t, s); err != nil {
		return err
	}
	c.breakRest(t)
	return nil
}

// spellToCast finds the spell's page. A built-in spell gets one, which only a forced cast keeps.
func (c *caster) spellToCast(t *engine.Turn, name engine.Name) (*spell, error) {
	if i := c.find(name); i >= 0 {
		return &c.Spells[i], nil
	}
	if _, found := builtIn(name); found {
		return c.write(t, spellChoice{name, unstated})
	}
	return nil, t.Missing(c, spellNoun, name, preparedNames(t, c))
}

// castCopy is safe. Where the table rolls to cast, a miss only spends the copy.
func (c *caster) castCopy(t *engine.Turn, s *spell) {
	s.Left = max(0, s.Left-1)
	if methodOption.Get(t) == percentile {
		t.Tally(c, castsTally, 1)
		if t.Explaining() {
			t.Good(c, "%s casts %s safely. %s", c, s, c.outlook(t, s))
		}
		return
	}
	a := c.attempt(t, 0)
	if hit, rolled := a.roll(t, c); hit {
		t.Tally(c, castsTally, 1)
		t.Good(c, "%s casts %s and rolls %s, needing %s: it works.", c, s, rolled, a)
	} else {
		t.Warn(c, "%s casts %s and rolls %s, needing %s: a miss, which only spends the copy.", c, s, rolled, a)
	}
	if t.Explaining() {
		t.Say(c, "%s", c.outlook(t, s))
	}
}

// outlook is a sentence on the spell's next cast.
func (c *caster) outlook(t *engine.Turn, s *spell) string {
	switch next := c.nextPush(t, s); {
	case s.Prepared == 0:
		return "It is still not prepared."
	case s.Left > 0:
		return copies(s.Left).String() + " left."
	case s.Locked:
		return "It is still locked."
	case !next.possible():
		return "No further push can succeed."
	case s.Pushes == 0:
		return "No copy is left: a push needs " + next.need() + "."
	default:
		return "The next push needs " + next.need() + "."
	}
}
