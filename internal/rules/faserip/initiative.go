package faserip

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/spelltoll/spelltoll/internal/engine"
)

// initiative is a caster's place in this turn's order.
type initiative struct {
	Total int         `json:"total"`
	For   engine.Name `json:"for"`
}

func spellsAndEntities(t *engine.Turn, m *mage) []string {
	return append(spellNames(t, m), entityNames(t, m)...)
}

var declaredSpell = engine.Named(engine.Param{
	Name: "spell", Place: engine.Word, Noun: "spell", Help: "the spell to be cast, or the entity to be entreated",
	Offers: engine.Offering(spellsAndEntities),
})

var initiativeCommand = &engine.Command{
	Syntax: engine.Syntax{
		Name: "initiative", Summary: "roll 1d10 for this turn's order, with a spell's modifier",
		Help:     "Status lists the order, highest first, until the turn ends.",
		Examples: []string{"initiative Mira Shield"}, Params: engine.Params(caster, declaredSpell),
	},
	Access: engine.Players,
	Run:    rollInitiative,
}

func initiativeModifier(t *engine.Turn, kind spellType) int {
	if !initiativeOn.Get(t) {
		return 0
	}
	return kind.traits().initiative
}

func rollInitiative(t *engine.Turn) error {
	m := caster.Get(t)
	name, kind, err := m.declared(t, declaredSpell.Get(t))
	if err != nil {
		return err
	}
	modifier := initiativeModifier(t, kind)
	rolled := t.Sum(engine.Roll{For: m, Purpose: "initiative", Dice: engine.D(1, 10)})
	total := engine.Number(rolled + modifier)
	if modifier == 0 {
		t.Say(m, "%s has initiative %s for %s: rolled %d, with no modifier.", m, total, name, rolled)
	} else {
		t.Say(m, "%s has initiative %s for %s: rolled %d, %s (%s).", m, total, name, rolled, engine.Signed(modifier), kind)
	}
	if earlier := m.Turn.Initiative; earlier != nil {
		t.Warn(m, "That replaces the %s rolled earlier in this turn.", engine.Number(earlier.Total))
	}
	m.Turn.Initiative = &initiative{Total: int(total), For: name}
	return nil
}

// declared finds a spell or, since anyone may entreat without one, an entity.
func (m *mage) declared(t *engine.Turn, name engine.Name) (engine.Name, spellType, error) {
	if s, err := m.spell(t, name); err == nil {
		return s.Name, s.Type, nil
	}
	if e, err := findEntity(t, name); err == nil {
		return e.Name, entreaty, nil
	}
	return name, "", t.Missing(m, "spell", name, spellsAndEntities(t, m))
}

// turnOrder lists who has rolled initiative: once for the table, and once in full for
// the Judge. The table's has no spells, since players' sheets may be private from each other.
func turnOrder(t *engine.Turn) (notes []engine.Note) {
	order := slices.DeleteFunc(engine.Everyone[*mage](t), func(m *mage) bool { return m.Turn.Initiative == nil })
	slices.SortStableFunc(order, func(a, b *mage) int { return cmp.Compare(b.Turn.Initiative.Total, a.Turn.Initiative.Total) })
	var all, open []string
	for _, m := range order {
		place := fmt.Sprintf("%s %s", m, engine.Number(m.Turn.Initiative.Total))
		all = append(all, fmt.Sprintf("%s (%s)", place, m.Turn.Initiative.For))
		if !m.Secret() {
			open = append(open, place)
		}
	}
	if len(open) > 0 {
		notes = append(notes, engine.Note{Text: "Order this turn: " + strings.Join(open, ", ") + "."})
	}
	if len(all) > 0 {
		notes = append(notes, engine.Note{Text: "Full order: " + strings.Join(all, ", ") + ".", Secret: true})
	}
	return notes
}
