package faserip

import (
	"fmt"

	"github.com/spelltoll/spelltoll/internal/engine"
)

// tariff is the karma for each point, as a multiple of the present number, and for each new rank.
type tariff struct{ point, newRank int }

var (
	spellTariff   = tariff{point: 20, newRank: 500}
	abilityTariff = tariff{point: 10, newRank: 400}
)

func (p tariff) price(from, to rating) (forPoints, forRanks int) {
	sumOfNumbers := int(from+to-1) * int(to-from) / 2
	return p.point * sumOfNumbers, p.newRank * int(to.rank()-from.rank())
}

func improvable(t *engine.Turn, m *mage) []string {
	return append(spellNames(t, m), "psyche", "endurance")
}

var (
	improved = engine.Named(engine.Param{
		Name: "spell", Label: "spell or ability", Placeholder: "SPELL|psyche|endurance", Place: engine.Word, Noun: "spell",
		Help: "a spell, or psyche, or endurance", Offers: engine.Offering(improvable),
	})
	points = engine.Int(engine.Param{Name: "by", Label: "points", Default: "1", Min: 1, Help: "how many points"})
)

var improveCommand = &engine.Command{
	Syntax: engine.Syntax{
		Name: "improve", Summary: "raise a spell, Psyche or Endurance with karma",
		Help: "Each point costs 20 times a spell's present number, or 10 times an ability's. " +
			"Entering a new rank costs 500 more for a spell, and 400 for an ability.",
		Examples: []string{"improve Mira Shield", "improve Mira psyche --by 2"},
		Params:   engine.Params(caster, improved, points),
	},
	Access: engine.Players,
	Run:    improve,
}

func improve(t *engine.Turn) error {
	m, name := caster.Get(t), improved.Get(t)
	switch name.Key() {
	case "psyche":
		return m.raise(t, "Psyche", &m.Psyche, abilityTariff)
	case "endurance":
		return m.raise(t, "Endurance", &m.Endurance, abilityTariff)
	}
	i := engine.Index(m.Spells, name, spellName)
	if i < 0 {
		return t.Missing(m, "spell", name, improvable(t, m))
	}
	return m.raise(t, m.Spells[i].Name.String(), &m.Spells[i].Rank, spellTariff)
}

func (m *mage) raise(t *engine.Turn, name string, number *rating, prices tariff) error {
	from, to := *number, *number+rating(points.Get(t))
	if to > engine.MaxNumber {
		return engine.Refuse("%s is %s, and karma raises nothing past %d.", name, from, engine.MaxNumber)
	}
	forPoints, forRanks := prices.price(from, to)
	price := forPoints + forRanks
	if m.Karma < price {
		if err := t.Overrule(m, m.tooPoor(fmt.Sprintf("Raising %s from %d to %d", name, from, to), price)); err != nil {
			return err
		}
	}
	*number = to
	t.Good(m, "%s's %s rises from %s to %s.", m, name, from, to)
	bought := engine.Count{N: int(to - from), Noun: "point"}.String()
	if forRanks > 0 {
		bought = fmt.Sprintf("%s (%d) and reaching %s (%d)", bought, forPoints, to.rank(), forRanks)
	}
	m.pay(t, price, bought)
	return nil
}
