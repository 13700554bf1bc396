package faserip

import (
	"slices"

	"github.com/spelltoll/spelltoll/internal/engine"
)

// plea is the part of an attempt that is addressed to an entity.
type plea struct {
	entity   *entity
	attitude attitude
	// heard is set once the entreaty reaches step 3.
	heard bool
}

func stockNames(t *engine.Turn, _ engine.Sheet) (names []string) {
	for _, e := range setting.Read(t).Entities {
		names = append(names, engine.Names(e.Stock, stockName)...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

var (
	askedSpell = engine.Named(engine.Param{
		Name: "stock", Label: "stock spell", Placeholder: "SPELL", Noun: "spell",
		Help: "ask for one of the entity's own spells, not a boost", Offers: stockNames,
	})
	servesIt = engine.Switch(engine.Param{
		Name: "serves-it", Access: engine.GameMaster, Help: "the entreaty serves a hostile entity's own ends",
	})
)

var entreatCommand = &engine.Command{
	Syntax: engine.Syntax{
		Name: "entreat", Summary: "call on an entity for a boost, or for one of its spells",
		Help: "Anyone may entreat. The roll is on Popularity, or on a spell learned for that entity if that is no lower. " +
			"It adds no fatigue, but a tired caster still makes the fatigue FEAT.",
		Examples: []string{"entreat Mira Storm", "entreat Mira Storm --stock Gale"},
		Params:   slices.Concat(engine.Params(caster, knownEntity, askedSpell, sustain, servesIt), castingFlags),
	},
	Access: engine.Players,
	Run:    casting(func(t *engine.Turn) error { return caster.Get(t).entreat(t, knownEntity.Get(t)) }),
}

// entreatWith is cast of a spell that was learned for an entity.
func (m *mage) entreatWith(t *engine.Turn, s *spell) error {
	if against.Given(t) || sustain.Get(t) {
		return engine.Refuse("%s entreats %s for a boost, so --against and --sustain do not apply. "+
			"For one of its spells, use entreat with --stock.", s.Name, s.Entity)
	}
	// Popularity would stand in for a spell that cannot be used, but this one was asked for by name.
	for _, o := range [...]obstacle{m.lacksTitle(s), lacksComponents(t, s)} {
		if o.refusal != nil && !t.Forced() {
			return t.Overrule(m, o.refusal.Hint("Anyone may still entreat %s, on Popularity.", s.Entity))
		}
	}
	return m.entreat(t, s.Entity)
}

func (m *mage) entreat(t *engine.Turn, name engine.Name) error {
	e, err := findEntity(t, name)
	if err != nil {
		return err
	}
	var stock *stockSpell
	if askedSpell.Given(t) {
		if stock, err = e.stocked(t, askedSpell.Get(t)); err != nil {
			return err
		}
	} else if sustain.Get(t) {
		return engine.Invalid("A boost cannot be sustained. Name a spell with --stock, or leave out --sustain.")
	}
	a := m.bestEntreaty(t, e)
	worked, err := a.run(t)
	if !a.plea.heard {
		return err
	}
	if a.plea.attitude == hostile {
		t.Ruling(m, "a hostile entity that listens at all needs red.")
	}
	if worked {
		a.plea.grant(t, m, stock)
	}
	a.plea.warnOfWrath(t, m)
	return nil
}

// grant gives the stock spell that was asked for or, if that is nil, a boost.
func (p *plea) grant(t *engine.Turn, m *mage, stock *stockSpell) {
	t.Tally(m, grantedTally, 1)
	if stock == nil {
		m.gainBoost(t, p)
		return
	}
	t.Good(m, "%s grants %s at %s.", p.entity.Name, stock.Name, stock.Rank.rank())
	t.Ruling(m, "a stock spell needs no further roll.")
	m.takeEffect(t, stock.Name, stock.Rank.rank())
}

// bestEntreaty picks the highest rank, before any shift, of Popularity and the
// usable spells for the entity. A spell wins a tie, since karma can help it.
func (m *mage) bestEntreaty(t *engine.Turn, e *entity) attempt {
	best := m.attempt(t, nil)
	for i := range m.Spells {
		s := &m.Spells[i]
		usable := t.Forced() || m.lacksTitle(s).refusal == nil && lacksComponents(t, s).refusal == nil
		if s.Entity.Is(e.Name) && usable && s.Rank.rank() >= best.base.rank() {
			best = m.attempt(t, s)
		}
	}
	best.plea = &plea{entity: e, attitude: m.standingWith(e).Attitude}
	return best
}

// unheard is the entity's own refusal. A nil plea has none.
func (p *plea) unheard(t *engine.Turn, m *mage) obstacle {
	if p == nil {
		return obstacle{}
	}
	switch wrath := m.standingWith(p.entity).Wrath; {
	case wrath != "":
		return obstacle{"not appeased", engine.Refuse(
			"%s is angry with %s (%s), and hears nothing until the Judge gives appease.", p.entity.Name, m, wrath)}
	case p.attitude == hostile && !servesIt.Get(t):
		return obstacle{"hostile", engine.Refuse(
			"%s is hostile to %s. It hears only what serves its own ends, which the Judge says with --serves-it.", p.entity.Name, m)}
	}
	return obstacle{}
}

func (m *mage) gainBoost(t *engine.Turn, p *plea) {
	boost := p.attitude.boost()
	if m.Boost > 0 {
		m.Boost = max(m.Boost, boost)
		t.Good(m, "%s grants +%d CS, and %s's next spell has +%d.", p.entity.Name, boost, m, m.Boost)
		t.Ruling(m, "boosts do not add up; the larger stays.")
		return
	}
	m.Boost = boost
	t.Good(m, "%s grants +%d CS to %s's next spell.", p.entity.Name, boost, m)
	t.Ruling(m, "a friendly entity gives +2 CS, and any other +1.")
}
