package palladium

import "github.com/spelltoll/spelltoll/internal/engine"

func setPool(t *engine.Turn, m *mage, to int) error {
	switch {
	case to < 0:
		return engine.Invalid("A pool cannot hold %d P.P.E. Give 0 or more.", to)
	case !m.Pool.Tracked:
		return engine.Refuse("%s has no pool to adjust. Give one with: edit %s --ppe POOL", m, engine.Quote(m.String()))
	case to > m.Pool.Max:
		t.Warn(m, "That is above the maximum of %d, which is as far as rest refills it.", m.Pool.Max)
	}
	m.Pool.Left = to
	m.tidy()
	return nil
}

func setParry(_ *engine.Turn, m *mage, to int) error {
	rolls, _ := m.Ritual.penalty()
	return m.setPenalty(&m.Applied.Parry, to, rolls)
}

func setInitiative(t *engine.Turn, m *mage, to int) error {
	rolls, _ := m.Ritual.penalty()
	return m.setInitiativeAndAttacks(t, to, rolls)
}

func setAttacks(t *engine.Turn, m *mage, to int) error {
	_, actions := m.Ritual.penalty()
	return m.setInitiativeAndAttacks(t, to, actions)
}

func (m *mage) setInitiativeAndAttacks(t *engine.Turn, to, fromRitual int) error {
	was := m.Applied
	err := m.setPenalty(&m.Applied.Initiative, to, fromRitual)
	if now := m.modifiers(); m.Applied != was {
		t.Say(m, "Initiative and attacks move together: now %s and %s.", engine.Signed(now.initiative), engine.Signed(now.attacks))
	}
	return err
}

func setHeldParry(_ *engine.Turn, m *mage, to int) error { return m.setHeld(&m.Held.Parry, to) }

func setHeldInitiative(_ *engine.Turn, m *mage, to int) error {
	return m.setHeld(&m.Held.Initiative, to)
}

func (m *mage) setHeld(points *int, to int) error {
	if to < 0 && m.Period.NextSave == 0 {
		return engine.Refuse("%s has no made save in force, so nothing can be held back. Adjust parry_dodge or initiative.", m)
	}
	return m.setPenalty(points, to, 0)
}

// setPenalty sets points of fatigue so that, with a ritual's, they come to that modifier.
func (m *mage) setPenalty(points *int, to, fromRitual int) error {
	switch {
	case to > 0:
		return engine.Invalid("A penalty is 0 or negative. Write %d.", -to)
	case -to < fromRitual:
		return engine.Refuse("A great ritual alone puts %s at %s. End it first with: adjust %s recuperation=0",
			m, engine.Signed(-fromRitual), engine.Quote(m.String()))
	}
	*points = -to - fromRitual
	m.tidy()
	return nil
}

// setRecuperation cuts both kinds of compulsory rest to that many minutes.
// More than either owes is added as overexertion.
func setRecuperation(_ *engine.Turn, m *mage, minutes int) error {
	if minutes < 0 {
		return engine.Invalid("Recuperation is minutes of rest still owed. Give 0 or more.")
	}
	to := engine.Seconds(minutes) * engine.Minute
	if to > m.recuperation() || to < m.Overexertion {
		m.Overexertion = to
	}
	m.Ritual.serve(max(0, m.Ritual.Left-to))
	return nil
}
