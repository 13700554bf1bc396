package palladium

// penalty is fatigue, as points off: 2 means −2.
type penalty struct {
	// Parry counts against dodge too, and Initiative against attacks per melee.
	Parry      int `json:"parry_dodge"`
	Initiative int `json:"initiative"`
}

func (p penalty) isZero() bool { return p == penalty{} }

func (p penalty) plus(q penalty) penalty {
	return penalty{p.Parry + q.Parry, p.Initiative + q.Initiative}
}

// minus never goes past 0.
func (p penalty) minus(q penalty) penalty {
	return penalty{max(0, p.Parry-q.Parry), max(0, p.Initiative-q.Initiative)}
}

// fatigue is all that rest has yet to take off, whether applied or held.
func (m *mage) fatigue() penalty { return m.Applied.plus(m.Held) }

// modifiers are what the player adds in a fight. Each is 0 or negative.
type modifiers struct{ strike, parry, initiative, attacks int }

// modifiers adds the applied fatigue to a ritual's penalty.
func (m *mage) modifiers() modifiers {
	rolls, actions := m.Ritual.penalty()
	return modifiers{
		strike:     -rolls,
		parry:      -rolls - m.Applied.Parry,
		initiative: -rolls - m.Applied.Initiative,
		attacks:    -actions - m.Applied.Initiative,
	}
}

func (m *mage) attacksLeft() int { return max(0, m.Attacks+m.modifiers().attacks) }

// outOfAttacks is false if the sheet does not give the mage's attacks.
func (m *mage) outOfAttacks() bool { return m.Attacks > 0 && m.attacksLeft() == 0 }
