package faserip

import (
	"fmt"

	"github.com/spelltoll/spelltoll/internal/engine"
)

// leastSpend is what declaring karma on a roll costs, whatever the dice show.
const leastSpend = 10

var award = engine.Int(engine.Param{
	Name: "n", Label: "karma", Place: engine.Word, Min: -engine.MaxNumber, Help: "the karma gained or, if negative, lost",
})

var karmaCommand = &engine.Command{
	Syntax: engine.Syntax{
		Name: "karma", Summary: "award karma, or take it away",
		Help:     "Karma never falls below 0.",
		Examples: []string{"karma Mira 100", "karma Mira -30"}, Params: engine.Params(caster, award),
	},
	Run: func(t *engine.Turn) error {
		m := caster.Get(t)
		was := m.Karma
		m.Karma = max(0, m.Karma+award.Get(t))
		t.Say(m, "%s has %d karma (was %d, %s).", m, m.Karma, was, engine.Signed(award.Get(t)))
		return nil
	},
}

func (m *mage) tooPoor(what string, price int) *engine.Error {
	return engine.Refuse("%s takes %d karma, and %s has %d: %d short.", what, price, m, m.Karma, price-m.Karma)
}

// pay takes a price. One that was forced stops at 0.
func (m *mage) pay(t *engine.Turn, price int, what string) {
	if price > 0 {
		paid := min(price, m.Karma)
		m.Karma -= paid
		t.Say(m, "%s pays %d karma for %s, and has %d left.", m, paid, what, m.Karma)
	}
}

// checkKarma refuses a cast whose price, or whose declared karma, cannot be paid.
func (a *attempt) checkKarma(t *engine.Turn) error {
	m, spending := a.caster, spendKarma.Get(t)
	switch {
	case spending && a.spell == nil:
		return engine.Refuse("Karma cannot be spent on a Popularity roll. Leave out --spend-karma.")
	case m.Karma < a.price():
		return t.Overrule(m, m.tooPoor("A try at a stunt", a.price()))
	case spending && a.price() > 0 && m.Karma < a.price()+leastSpend:
		return t.Overrule(m, m.tooPoor("A try at a stunt with --spend-karma", a.price()+leastSpend))
	case spending && m.Karma < leastSpend:
		return t.Overrule(m, m.tooPoor("--spend-karma", leastSpend))
	}
	return nil
}

// rollWithKarma makes a FEAT that karma was declared on, and returns what it costs.
func (f feat) rollWithKarma(t *engine.Turn, m *mage, purpose string) (passed bool, cost int, words string) {
	total := t.Sum(f.request(t, m, purpose))
	gap := f.target() - total
	passed, cost = gap <= m.Karma, leastSpend
	if passed {
		cost = max(gap, leastSpend)
	}
	if !t.Explaining() {
		return passed, cost, ""
	}
	words = f.describe(total)
	switch {
	case !passed:
		words += fmt.Sprintf(", and %d karma cannot cover the gap of %d", m.Karma, gap)
	case gap > 0:
		words += fmt.Sprintf(", and karma adds %d to make it %s", gap, f.need)
	}
	return passed, cost, words
}
