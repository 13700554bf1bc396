package osr

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spelltoll/spelltoll/internal/engine"
)

const (
	spellNoun = "spell"
	// mostSpells bounds a spellbook, and with it the size of a journal entry.
	mostSpells = 500
)

// spell is a page of a caster's spellbook.
type spell struct {
	Name  engine.Name `json:"name"`
	Level int         `json:"level"`
	// Prepared is the copies in the last preparation, and Left those not yet cast.
	Prepared int `json:"prepared,omitempty"`
	Left     int `json:"left,omitempty"`
	// Pushes counts successful pushes. A failure sets Locked, and clears it.
	Pushes int  `json:"pushes,omitempty"`
	Locked bool `json:"locked,omitempty"`
}

func (s *spell) String() string { return s.Name.String() }

func copies(n int) engine.Count { return engine.Count{N: n, Noun: "copy"} }

// spellChoice is SPELL or SPELL:LEVEL, as typed.
type spellChoice struct {
	name  engine.Name
	level int
}

const unstated = -1

func spellChoices(p engine.Param) engine.Arg[spellChoice] {
	p.Name, p.Noun, p.Introduces, p.Offers = "spell", spellNoun, true, engine.Offering(preparable)
	return engine.Custom(p, parseSpellChoice, func(v *engine.Value) spellChoice { return spellChoice{v.Name, int(v.Number)} })
}

// parseSpellChoice takes a colon for part of the name unless a number follows, as in "Power Word: Kill".
func parseSpellChoice(word string) (engine.Value, error) {
	text, level, suffix := word, unstated, ""
	if colon := strings.LastIndex(word, ":"); colon >= 0 && strings.Trim(word[colon+1:], " +-−.0123456789") == "" {
		var err error
		if level, err = engine.ParseInt(word[colon+1:], 0, highestSpellLevel); err != nil {
			return engine.Value{}, fmt.Errorf("the level after the colon: %w", err)
		}
		text, suffix = word[:colon], ":"+strconv.Itoa(level)
	}
	name, err := engine.ParseName(text)
	return engine.Value{Word: name.String() + suffix, Name: name, Number: int64(level)}, err
}

// find returns the spell's place in the book, or -1.
func (c *caster) find(name engine.Name) int {
	nameOf := func(s spell) engine.Name { return s.Name }
	if i := engine.Index(c.Spells, name, nameOf); i >= 0 {
		return i
	}
	if listed, found := builtIn(name); found {
		return engine.Index(c.Spells, listed.Name, nameOf)
	}
	return -1
}

// write puts a spell into the book, or corrects its level, and returns its page.
// The page is good until the next write.
func (c *caster) write(t *engine.Turn, choice spellChoice) (*spell, error) {
	page, known := builtIn(choice.name)
	if i := c.find(choice.name); i >= 0 {
		page = c.Spells[i]
		c.Spells = slices.Delete(c.Spells, i, i+1)
	} else if !known {
		if choice.level == unstated {
			return nil, t.Missing(c, spellNoun, choice.name, withBuiltIn(bookNames(t, c), highestSpellLevel)).
				Hint("Quote a name of several words. For a new spell, give its level: %s.", engine.Quote(choice.name.String()+":1"))
		}
		page.Name = choice.name
	}
	if len(c.Spells) >= mostSpells {
		return nil, engine.Invalid("The spellbook of %s is full, at %d spells. Make room with forget.", c, mostSpells)
	}
	if choice.level != unstated {
		page.Level = choice.level
	}
	i, _ := slices.BinarySearchFunc(c.Spells, page, func(a, b spell) int {
		return cmp.Or(cmp.Compare(a.Level, b.Level), cmp.Compare(a.Name.Key(), b.Name.Key()))
	})
	c.Spells = slices.Insert(c.Spells, i, page)
	return &c.Spells[i], nil
}

func bookNames(_ *engine.Turn, c *caster) []string {
	return engine.Names(c.Spells, func(s spell) engine.Name { return s.Name })
}

func preparedNames(_ *engine.Turn, c *caster) []string {
	var names []string
	for _, s := range c.Spells {
		if s.Prepared > 0 {
			names = append(names, s.Name.String())
		}
	}
	return names
}

// preparable lists the book, then the built-in spells for which there are slots.
func preparable(t *engine.Turn, c *caster) []string {
	return withBuiltIn(bookNames(t, c), len(c.slots(t)))
}

func (c *caster) copiesLeft() (left, prepared int) {
	for _, s := range c.Spells {
		left, prepared = left+s.Left, prepared+s.Prepared
	}
	return left, prepared
}
