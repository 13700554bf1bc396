package enginetest

import (
	"strconv"

	"github.com/spelltoll/spelltoll/internal/engine"
)

// Toy is the smallest useful rule set, for testing what stands on the engine.
// A cast spends 1 mana and works on 1d6 ≥ target; a failure burns 1d4 more.
// Each full hour of rest gives 1 back.
var Toy = engine.MustDefine(engine.Rules[*toyMage]{
	About: engine.About{
		Name: "toy", Title: "Toy mana", Summary: "mana that a failed cast burns",
		Options:      engine.Params(toyTarget),
		Units:        []engine.Unit{{Name: "round", Length: 6 * engine.Second}},
		ExampleSheet: []string{"--mana", "6"},
		Headlines:    []engine.Outcome{toyWorks},
		Commands: []*engine.Command{{
			Syntax: engine.Syntax{
				Name: "cast", Summary: "cast a spell", Examples: []string{"cast Mira"},
				Params: engine.Params(toyCaster),
			},
			Access: engine.Players,
			Run:    func(t *engine.Turn) error { return toyCaster.Get(t).cast(t) },
		}},
	},
	Measures: []engine.Measure[*toyMage]{
		engine.NumberMeasure("mana", "mana left", func(_ *engine.Turn, m *toyMage) int { return m.Mana }).
			Adjustable(func(_ *engine.Turn, m *toyMage, to int) error {
				m.Mana, m.Most = to, max(m.Most, to)
				return nil
			}),
		engine.TallyMeasure[*toyMage]("casts", "spells that took effect"),
	},
	Fields: []engine.Field[*toyMage]{{Flag: toyMana, Value: func(m *toyMage) string { return strconv.Itoa(m.Most) }}},
	Blank:  func() *toyMage { return &toyMage{} },
	Edit: func(t *engine.Turn, m *toyMage) error {
		was := m.Most
		toyMana.Store(t, &m.Most)
		m.Mana += m.Most - was
		return nil
	},
	Refresh: func(_ *engine.Turn, m *toyMage) error {
		m.Mana, m.Rested = m.Most, 0
		return nil
	},
	Elapse: func(_ *engine.Turn, m *toyMage, d engine.Seconds, resting bool) error {
		if resting {
			m.rest(d)
		}
		return nil
	},
	Status: func(_ *engine.Turn, m *toyMage, card *engine.Card) error {
		card.Condition, card.Settled = "ok", m.Mana == m.Most
		card.Gauges = []engine.Gauge{{Label: "mana", Value: m.Mana, Max: m.Most}}
		card.Actions = []engine.Action{{
			Label:    "cast",
			Question: engine.Question{Words: []string{"cast", m.String()}, Outcomes: []engine.Outcome{toyWorks}},
		}}
		return nil
	},
})

var (
	toyCaster = engine.Actor[*toyMage]()
	toyMana   = engine.Int(engine.Param{Name: "mana", Default: "10", Help: "the most mana"})
	toyTarget = engine.AsOption(engine.Int(engine.Param{Name: "target", Default: "3", Help: "the least 1d6 that works"}))
	toyWorks  = engine.Outcome{Label: "works", Test: "casts>=1", Tone: engine.Good}
)

type toyMage struct {
	engine.Caster
	Mana   int            `json:"mana"`
	Most   int            `json:"most"`
	Rested engine.Seconds `json:"rested"`
}

func (m *toyMage) cast(t *engine.Turn) error {
	if m.Mana < 1 {
		if err := t.Overrule(m, engine.Refuse("%s has no mana. Rest first.", m)); err != nil {
			return err
		}
	}
	m.Mana--
	works, rolled := t.AtLeast(engine.Roll{For: m, Purpose: "attempt", Dice: engine.D(1, 6)}, toyTarget.Get(t))
	if works {
		t.Tally(m, "casts", 1)
		t.Good(m, "%s rolls %s: the spell works.", m, rolled)
		return nil
	}
	burn := t.Sum(engine.Roll{For: m, Purpose: "burn", Dice: engine.D(1, 4)})
	m.Mana -= burn
	t.Bad(m, "%s rolls %s: the spell fails, and burns %d mana.", m, rolled, burn)
	return nil
}

func (m *toyMage) rest(d engine.Seconds) {
	m.Rested += d
	m.Mana = min(m.Most, m.Mana+int(m.Rested/engine.Hour))
	if m.Rested %= engine.Hour; m.Mana == m.Most {
		m.Rested = 0
	}
}
