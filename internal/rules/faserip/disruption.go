package faserip

import (
	"fmt"

	"github.com/spelltoll/spelltoll/internal/engine"
)

var damageTaken = engine.Int(engine.Param{Name: "n", Label: "damage", Place: engine.Word, Help: "the points of damage"})

var damageCommand = &engine.Command{
	Syntax: engine.Syntax{
		Name: "damage", Summary: "note damage taken this turn, which may disrupt a spell",
		Help: "Once a turn's damage reaches the Endurance number, each cast in that turn needs a yellow Psyche FEAT. " +
			"Health is not tracked here.",
		Examples: []string{"damage Mira 10"}, Params: engine.Params(caster, damageTaken),
	},
	Access: engine.Players,
	Run:    takeDamage,
}

func takeDamage(t *engine.Turn) error {
	m := caster.Get(t)
	m.Turn.Damage += damageTaken.Get(t)
	t.Say(m, "%s has taken %d damage this turn, against Endurance %s.", m, m.Turn.Damage, m.Endurance)
	switch {
	case !disruptionOn.Get(t):
		t.Say(m, "It hinders no spell while disruption=off.")
	case m.reeling(t):
		t.Warn(m, "Until the turn ends, each cast needs %s on Psyche.", m.disruptionFEAT())
	}
	return nil
}

// reeling reports whether this turn's damage is enough to disrupt a spell.
func (m *mage) reeling(t *engine.Turn) bool {
	return m.Turn.Damage > 0 && m.Turn.Damage >= int(m.Endurance) && disruptionOn.Get(t)
}

func (m *mage) disruptionFEAT() feat { return feat{m.Psyche.rank(), yellow} }

// concentrate is step 4. It reports whether the cast goes on.
func (m *mage) concentrate(t *engine.Turn, a *attempt) bool {
	if !m.reeling(t) && (!distracted.Get(t) || !disruptionOn.Get(t)) {
		return true
	}
	f := m.disruptionFEAT()
	band, rolled := t.Band(f.request(t, m, "disruption FEAT"), feat{f.rank, green}.target(), f.target())
	result := colour(band) // red is no better than yellow here
	if t.Explaining() {
		cause := "distracted"
		if m.reeling(t) {
			cause = fmt.Sprintf("%d damage", m.Turn.Damage)
		}
		t.Say(m, "Disruption FEAT (%s) %s.", cause, rolled.Describe(f.describe))
		switch result {
		case green:
			t.Bad(m, "%s fizzles.", a.subject())
		case white:
			t.Bad(m, "%s fizzles, and something goes astray. The Judge will say what.", a.subject())
			m.suggestMishap(t, a.spell)
		}
	}
	if result == white {
		t.Tally(m, mishapsTally, 1)
	}
	return result >= f.need
}
