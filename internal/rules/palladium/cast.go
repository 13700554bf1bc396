package palladium

import (
	"strconv"

	"github.com/spelltoll/spelltoll/internal/engine"
)

var (
	caster      = engine.Actor[*mage]()
	costOrSpell = engine.Custom(engine.Param{
		Name: "spell", Label: "spell or cost", Placeholder: "COST|SPELL", Place: engine.Word, Noun: spellNoun,
		Help: "a cost in P.P.E., or a learned spell", Offers: engine.Offering(spellNames),
	}, parseCostOrSpell, func(v *engine.Value) spell { return spell{Name: v.Name, Cost: int(v.Number)} })
	asRitual = engine.Switch(engine.Param{Name: "ritual", Help: "cast it as a ritual, which matters above 75 P.P.E."})
	drawn    = engine.Int(engine.Param{Name: "drawn", Help: "the part of the cost from a ley line, a talisman or another being"})
)

var castCommand = &engine.Command{
	Syntax: engine.Syntax{
		Name: "cast", Summary: "spend P.P.E. on a spell or a ritual",
		Help: "A cast rolls only what is due, in this order: the save (1d20), overexertion (1d4), a great ritual's rest (1d4).",
		Examples: []string{
			"cast Mira 25", "cast Mira 70 --dice 13", "cast Mira Sleep", "cast Mira 160 --ritual --drawn 100",
		},
		Params: engine.Params(caster, costOrSpell, asRitual, noSave, drawn, saveModifier),
	},
	Access: engine.Players,
	Run:    func(t *engine.Turn) error { return caster.Get(t).cast(t) },
}

func parseCostOrSpell(word string) (engine.Value, error) {
	name, err := engine.ParseName(word)
	if err != nil || !looksLikeCost(name.String()) {
		return engine.Value{Word: name.String(), Name: name}, err
	}
	cost, err := engine.ParseInt(name.String(), 1, engine.MaxNumber)
	return engine.Value{Word: strconv.Itoa(cost), Number: int64(cost)}, err
}

func (m *mage) cast(t *engine.Turn) error {
	s, err := m.chosenSpell(t)
	if err != nil {
		return err
	}
	was := *m
	if err := m.pay(t, s); err != nil {
		return err
	}
	t.Tally(m, "casts", 1)
	m.explainCast(t, s)
	if s.tires(t) {
		m.tire(t, s.Cost)
	}
	if s.isGreatRitual() {
		m.performRitual(t)
	}
	m.explainAftermath(t, &was, s)
	return nil
}

func (m *mage) tire(t *engine.Turn, cost int) {
	was := *m
	m.spend(cost, initiativeStep.Get(t))
	if m.saveIsDue() {
		m.save(t)
	}
	m.explainSpending(t, &was)
	if was.overexerts(cost) {
		m.overexert(t)
	}
}

func (m *mage) chosenSpell(t *engine.Turn) (spell, error) {
	s := costOrSpell.Get(t)
	if !s.Name.IsZero() {
		i := engine.Index(m.Spells, s.Name, spellName)
		if i < 0 {
			return s, t.Missing(m, spellNoun, s.Name, spellNames(t, m)).
				Hint("Give its cost in place of its name, or first: learn %s %s --cost N", engine.Quote(m.String()), engine.Quote(s.Name.String()))
		}
		s = m.Spells[i]
	}
	s.Ritual = asRitual.Or(t, s.Ritual)
	return s, nil
}

// pay takes from the pool what is not drawn from elsewhere.
func (m *mage) pay(t *engine.Turn, s spell) error {
	own := s.Cost - drawn.Get(t)
	if own < 0 {
		fault := engine.Refused // a learned spell's cost is on the sheet
		if s.Name.IsZero() {
			fault = engine.BadInput
		}
		return engine.Fail(fault, "--drawn %d is more than the cost of %d P.P.E. Draw %[2]d at most.", drawn.Get(t), s.Cost)
	}
	if !m.Pool.canPay(own) {
		if err := t.Overrule(m, m.cannotPay(t, s.Cost, own)); err != nil {
			return err
		}
	}
	m.Pool.Left = max(0, m.Pool.Left-own)
	return nil
}

func (m *mage) cannotPay(t *engine.Turn, cost, own int) *engine.Error {
	refusal := engine.Refuse("%s needs %d P.P.E. from the pool, and has %d.", m, own, m.Pool.Left)
	if t.Forced() {
		return refusal
	}
	refusal = refusal.Hint("Take the rest from elsewhere with --drawn %d", cost-m.Pool.Left)
	if wait := m.untilPoints(own-m.Pool.Left, m.Recovery); own <= m.Pool.Max && wait < never {
		return refusal.Hint("or rest for %s first.", wait)
	}
	return refusal.Hint("or cast something cheaper.")
}
