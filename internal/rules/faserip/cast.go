package faserip

import (
	"slices"

	"github.com/spelltoll/spelltoll/internal/engine"
)

var (
	against      = ratingParam(engine.Param{Name: "against", Help: "the intensity to overcome"})
	sustain      = engine.Switch(engine.Param{Name: "sustain", Help: "keep the spell active until it is dropped or countered"})
	distracted   = engine.Switch(engine.Param{Name: "distracted", Help: "something threatens the caster's concentration"})
	noComponents = engine.Switch(engine.Param{Name: "no-components", Help: "the spell's materials are not to hand"})
	spendKarma   = engine.Switch(engine.Param{Name: "spend-karma", Help: "make up a short roll with karma; it costs at least 10"})
	judgesShift  = engine.Int(engine.Param{
		Name: "shift", Label: "column shift", Min: -engine.MaxNumber, Access: engine.GameMaster,
		Help: "the Judge's own column shift, up or down",
	})

	// castingFlags are those that every kind of cast takes.
	castingFlags = engine.Params(distracted, spendKarma, noComponents, ceremonyFlag, areaFlag, riteFlag, judgesShift)
)

var castCommand = &engine.Command{
	Syntax: engine.Syntax{
		Name: "cast", Summary: "cast a spell",
		Help: "A cast makes up to three rolls of 1d100, in this order: the fatigue FEAT, if the caster is tired; " +
			"the disruption FEAT, if distracted or badly hurt; and the spell's own FEAT.",
		Examples: []string{
			"cast Mira Shield", "cast Mira Shield --sustain --dice 62",
			"cast Mira Shield --against good --spend-karma", "cast Mira Shield --ceremony 10m",
		},
		Params: slices.Concat(engine.Params(caster, knownSpell, against, sustain), castingFlags),
	},
	Access: engine.Players,
	Run:    casting(cast),
}

func cast(t *engine.Turn) error {
	m := caster.Get(t)
	s, err := m.spell(t, knownSpell.Get(t))
	if err != nil {
		return err
	}
	if !s.Entity.IsZero() {
		return m.entreatWith(t, s)
	}
	a := m.attempt(t, s)
	return a.cast(t)
}

// cast runs the attempt for a spell or a stunt, and lets it take effect.
func (a *attempt) cast(t *engine.Turn) error {
	worked, err := a.run(t)
	if worked {
		a.caster.takeEffect(t, a.spell.Name, a.rank())
	}
	return err
}

func (m *mage) takeEffect(t *engine.Turn, name engine.Name, at rank) {
	t.Tally(m, castsTally, 1)
	if sustain.Get(t) {
		m.sustain(name, at)
		t.Say(m, "%s sustains %s at %s.", m, name, at)
	}
}
