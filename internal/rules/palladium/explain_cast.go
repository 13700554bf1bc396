package palladium

import (
	"fmt"

	"github.com/spelltoll/spelltoll/internal/engine"
)

func (m *mage) explainCast(t *engine.Turn, s spell) {
	if !t.Explaining() {
		return
	}
	var text string
	switch {
	case s.Name.IsZero() && s.Ritual:
		text = fmt.Sprintf("%s casts %s", m, price(s))
	case s.Name.IsZero():
		text = fmt.Sprintf("%s casts a spell of %s", m, price(s))
	case s.Ritual:
		text = fmt.Sprintf("%s casts %s, %s", m, s.Name, price(s))
	default:
		text = fmt.Sprintf("%s casts %s for %s", m, s.Name, price(s))
	}
	if drawn.Get(t) > 0 {
		text += fmt.Sprintf(" (%d drawn)", drawn.Get(t))
	}
	if m.Pool.Tracked {
		text += fmt.Sprintf(", and has %d of %d left", m.Pool.Left, m.Pool.Max)
	}
	t.Say(m, "%s", sentence(text))
}

func (m *mage) explainDeclinedSave(t *engine.Turn) {
	switch {
	case savesAllowed.Get(t):
		t.Say(m, "Save declined. There are no more this period.")
	case m.Period.NextSave > 0:
		t.Say(m, "A save is due, but saves=off declines it.")
	}
}

func (m *mage) explainSave(t *engine.Turn, made bool, rolled engine.Shown) {
	if !t.Explaining() {
		return
	}
	sum, modifier := "rolled "+rolled.String(), saveModifier.Get(t)
	if m.saveBonus() != 0 {
		sum += fmt.Sprintf(" %s (%s)", engine.Signed(m.saveBonus()), m.endurance())
	}
	if modifier != 0 {
		sum += fmt.Sprintf(" %s (modifier)", engine.Signed(modifier))
	}
	if m.saveBonus() != 0 || modifier != 0 {
		sum += fmt.Sprintf(" = %s", rolled.Plus(m.saveBonus()+modifier))
	}
	if made {
		t.Good(m, "Save made: %s, needing %d. The next is at %d P.P.E.", sum, saveTarget, m.Period.NextSave)
	} else {
		t.Bad(m, "Save failed: %s, needing %d. No more this period.", sum, saveTarget)
	}
}

func (m *mage) explainSpending(t *engine.Turn, was *mage) {
	if !t.Explaining() {
		return
	}
	standing := m.periodWords("this period")
	if !was.Period.isOpen() {
		standing = m.periodWords(fmt.Sprintf("in a new period (until %s)", t.When(m.Period.Left)))
	}
	switch {
	case m.Applied != was.Applied && !was.Held.isZero():
		t.Bad(m, "%s, and what was held back now applies: %s.", standing, m.Applied.since(was.Applied))
	case m.Applied != was.Applied:
		t.Bad(m, "%s: %s.", standing, m.Applied.since(was.Applied))
	case m.Held != was.Held:
		t.Say(m, "%s.", standing)
		t.Warn(m, "Held back for now: %s.", m.Held.since(was.Held))
	case m.Period.Spent < m.threshold():
		t.Say(m, "%s.", standing)
	default:
		t.Say(m, "%s: no new penalty until %d.", standing, m.Period.Spent+m.untilPenalty(initiativeStep.Get(t)))
	}
}

// explainSpendingRulings gives the rulings that decided a tiring cast, each when it first bites.
func (m *mage) explainSpendingRulings(t *engine.Turn, was *mage) {
	if drawn.Get(t) > 0 && m.fatigue() != was.fatigue() {
		t.Ruling(m, "drawn P.P.E. spares the pool, but tires all the same.")
	}
	if !was.Period.isOpen() && !was.Applied.isZero() {
		t.Ruling(m, "a new period counts from 0, and its penalties add to the old ones.")
	}
	if was.Debt.Rested > 0 {
		t.Ruling(m, "casting loses the %s rested toward the next half hour's relief.", was.Debt.Rested)
	} else if !was.Period.isOpen() && was.Debt.Recovered > 0 {
		t.Ruling(m, "the %d P.P.E. recovered still count, now out of %d.", m.Debt.Recovered, m.Debt.Spent)
	}

	step, other, source := initiativeStep.Get(t), statedInitiativeStep, "stated rule gives"
	if step == statedInitiativeStep {
		other, source = exampleInitiativeStep, "examples give"
	}
	ours, theirs := m.earned(m.Period.Spent, step), m.earned(m.Period.Spent, other)
	changed := m.Applied != was.Applied || m.Held != was.Held || theirs != m.earned(was.Period.Spent, other)
	if changed && ours != theirs {
		t.Ruling(m, "%d P.P.E. earns %s %s; the source's %s %s (initiative-step=%d).",
			m.Period.Spent, engine.Signed(-ours.Initiative), initiativeAndAttacks, source, engine.Signed(-theirs.Initiative), other)
	}
}

func (m *mage) explainOverexertion(t *engine.Turn, hours int) {
	if !t.Explaining() {
		return
	}
	text := fmt.Sprintf("Overexerted, above %d P.P.E.: rolled %d on 1d4, for %dh of recuperation", overexertionLimit, hours, hours)
	if m.Overexertion > engine.Seconds(hours)*engine.Hour {
		text += fmt.Sprintf(" (%s in all)", m.Overexertion)
	}
	t.Bad(m, "%s.", text)
	if !m.fatigue().isZero() {
		t.Ruling(m, "rest counts toward those hours only once the fatigue is gone.")
	}
}

func (m *mage) explainRitual(t *engine.Turn, rolled int, owed engine.Seconds) {
	if !t.Explaining() {
		return
	}
	t.Bad(m, "A great ritual, above %d P.P.E.: rolled %d on 1d4, +1, for %dh of rest.", ritualLimit, rolled, rolled+1)
	t.Bad(m, "That means %s, halved after %s of rest.", m.ritualWords(), m.Ritual.Full)
	if owed > 0 {
		t.Ruling(m, "it adds to the %s still owed, making %s from the full penalty.", owed, m.Ritual.Left)
	}
}

// explainAftermath closes a cast with its totals, warnings and rulings.
func (m *mage) explainAftermath(t *engine.Turn, was *mage, s spell) {
	if !t.Explaining() {
		return
	}
	m.explainTotal(t, was)
	if was.recuperation() > 0 {
		t.Warn(m, "%s should be recuperating, and owed %s of rest before this cast.", m, was.recuperation())
	}
	if was.outOfAttacks() {
		t.Warn(m, "%s had no attacks left to cast with.", m)
	}
	if saveModifier.Get(t) != 0 && !was.foresee(t, s).saves {
		t.Say(m, "No save was rolled, so --modifier did nothing.")
	}
	switch {
	case s.isGreatRitual() && s.tires(t):
		t.Ruling(m, "the ritual tires as a spell does, too (ritual-fatigue=stack).")
	case s.isGreatRitual():
		t.Ruling(m, "it adds nothing to the period (with ritual-fatigue=stack it would).")
	case s.Ritual:
		t.Say(m, "A ritual of %d P.P.E. or less is an ordinary spell.", ritualLimit)
	}
	if s.tires(t) {
		m.explainSpendingRulings(t, was)
	}
}
