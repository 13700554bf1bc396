package palladium

import (
	"slices"
	"strings"

	"github.com/spelltoll/spelltoll/internal/engine"
)

const (
	spellNoun = "spell"
	// maxSpells keeps a journal entry, which holds the whole sheet, small.
	maxSpells = 500
)

// spell is something to cast. One cast by its cost alone has no name.
type spell struct {
	Name   engine.Name `json:"name"`
	Cost   int         `json:"cost"`
	Ritual bool        `json:"ritual,omitempty"`
}

func spellName(s spell) engine.Name { return s.Name }

var (
	newSpell = engine.Named(engine.Param{
		Name: "spell", Place: engine.Word, Noun: spellNoun, Introduces: true, Help: "the spell's name",
	})
	newCost   = engine.Int(engine.Param{Name: "cost", Place: engine.RequiredFlag, Min: 1, Help: "its cost in P.P.E."})
	newRitual = engine.Switch(engine.Param{Name: "ritual", Help: "it is a ritual"})
)

var learnCommand = &engine.Command{
	Syntax: engine.Syntax{
		Name: "learn", Summary: "note a spell's cost, to cast it by name",
		Help:     "Status shows what each learned spell would risk. Learning a spell again corrects it.",
		Examples: []string{"learn Mira Sleep --cost 10", `learn Mira "Create Mummy" --cost 160 --ritual`},
		Params:   engine.Params(caster, newSpell, newCost, newRitual),
	},
	Access: engine.GameMaster,
	Run: func(t *engine.Turn) error {
		return caster.Get(t).learn(t, spell{newSpell.Get(t), newCost.Get(t), newRitual.Get(t)})
	},
}

func (m *mage) learn(t *engine.Turn, s spell) error {
	if looksLikeCost(s.Name.String()) {
		return engine.Invalid("A spell cannot be called %s, since cast would read that as a cost. Put a letter in its name.", s.Name)
	}
	if i := slices.IndexFunc(m.Spells, func(known spell) bool { return known.Name.Is(s.Name) }); i >= 0 {
		was := m.Spells[i]
		m.Spells[i].Cost, m.Spells[i].Ritual = s.Cost, s.Ritual
		t.Say(m, "%s corrects %s: %s (was %s).", m, was.Name, price(s), price(was))
		return nil
	}
	if len(m.Spells) >= maxSpells {
		return engine.Invalid("%s knows %d spells, which is the limit. Forget one, or cast this one by its cost.", m, maxSpells)
	}
	m.Spells = append(m.Spells, s)
	t.Say(m, "%s learns %s: %s", m, s.Name, price(s))
	return nil
}

// looksLikeCost is true of slips such as -5 and 7.5 too, so that their error is about the number.
func looksLikeCost(word string) bool {
	return strings.ContainsAny(word, "0123456789") && strings.Trim(word, "0123456789+-−., ") == ""
}

func spellNames(_ *engine.Turn, m *mage) []string { return engine.Names(m.Spells, spellName) }

func forget(t *engine.Turn, m *mage, name engine.Name) error {
	i := engine.Index(m.Spells, name, spellName)
	if i < 0 {
		return t.Missing(m, spellNoun, name, spellNames(t, m))
	}
	t.Say(m, "%s forgets %s.", m, m.Spells[i].Name)
	m.Spells = slices.Delete(m.Spells, i, i+1)
	return nil
}
