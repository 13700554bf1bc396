package odds_test

import "github.com/spelltoll/spelltoll/internal/engine"

type gambler struct {
	engine.Caster
	Luck int `json:"luck"`
}

var (
	player = engine.Actor[*gambler]()
	amount = engine.Int(engine.Param{Name: "amount", Place: engine.Word})
	pot    = engine.Shared[int]{New: func() *int { return new(int) }}
)

func wager(name string, run func(t *engine.Turn, g *gambler) error, more ...engine.Declared) *engine.Command {
	return &engine.Command{
		Syntax: engine.Syntax{Name: name, Params: engine.Params(append([]engine.Declared{player}, more...)...)},
		Run:    func(t *engine.Turn) error { return run(t, player.Get(t)) },
	}
}

func (g *gambler) roll(t *engine.Turn, d engine.Dice) int {
	return t.Sum(engine.Roll{For: g, Purpose: "luck", Dice: d})
}

// gamble does what homebrew may and the built-in rule sets do not: it rolls pools,
// rolls as time passes, refuses after rolling, and lowers a tally.
var gamble = engine.MustDefine(engine.Rules[*gambler]{
	About: engine.About{Name: "gamble", Shared: pot, Cycle: engine.Hour, Commands: []*engine.Command{
		wager("pool", func(t *engine.Turn, g *gambler) error {
			t.Tally(g, "wins", g.roll(t, engine.Dice{Count: 2, Sides: 3, Hits: 3})-1)
			return nil
		}),
		wager("dare", func(t *engine.Turn, g *gambler) error {
			t.Tally(g, "wins", 3)
			if g.Luck += g.roll(t, engine.Dice{Count: 2, Sides: 3, Keep: -1}); g.Luck > 2 {
				return engine.Refuse("%s would be too lucky.", g)
			}
			return nil
		}),
		wager("stake", func(t *engine.Turn, g *gambler) error { *pot.Edit(t), g.Luck = g.Luck, *pot.Read(t); return nil }),
		wager("hex", func(t *engine.Turn, g *gambler) error {
			for _, other := range engine.Everyone[*gambler](t) {
				other.Luck = min(other.Luck, g.Luck)
			}
			return nil
		}),
		wager("dawdle", func(t *engine.Turn, g *gambler) error {
			return t.Pass(engine.Seconds(max(g.Luck, 0)) * 40 * engine.Minute)
		}),
		wager("flurry", func(t *engine.Turn, g *gambler) error {
			for range amount.Get(t) {
				g.Luck += g.roll(t, engine.D(1, 6))
			}
			return nil
		}, amount),
		wager("avalanche", func(t *engine.Turn, g *gambler) error {
			g.Luck = g.roll(t, engine.Dice{Count: 100, Sides: 1000, Keep: 50})
			return nil
		}),
	}},
	Measures: []engine.Measure[*gambler]{
		engine.NumberMeasure("luck", "", func(_ *engine.Turn, g *gambler) int { return g.Luck }),
		engine.SwitchMeasure("late", "", func(t *engine.Turn, _ *gambler) bool { return t.Phase() >= 30*engine.Minute }),
		engine.TallyMeasure[*gambler]("wins", ""),
	},
	Blank:   func() *gambler { return &gambler{} },
	Edit:    func(*engine.Turn, *gambler) error { return nil },
	Refresh: func(*engine.Turn, *gambler) error { return nil },
	Elapse: func(t *engine.Turn, g *gambler, d engine.Seconds, resting bool) error {
		if resting && d > 23*engine.Hour {
			g.Luck -= g.roll(t, engine.D(1, 2))
		}
		return nil
	},
	Status: func(*engine.Turn, *gambler, *engine.Card) error { return nil },
})
