package faserip

import (
	"slices"

	"github.com/spelltoll/spelltoll/internal/engine"
)

const (
	stuntPrice    = 50
	triesToMaster = 10
)

// stunt is a new use for a spell.
type stunt struct {
	Name engine.Name `json:"name"`
	// Tries stops at triesToMaster.
	Tries int `json:"tries"`
}

func (s *stunt) mastered() bool { return s.Tries >= triesToMaster }

// need is the colour that the next try calls for, beside what the spell itself does.
func (s *stunt) need() colour {
	switch {
	case s.Tries == 0:
		return red
	case s.Tries <= 3:
		return yellow
	case !s.mastered():
		return green
	}
	return automatic
}

func stuntName(s stunt) engine.Name { return s.Name }

func stuntNames(_ *engine.Turn, m *mage) (names []string) {
	for i := range m.Spells {
		names = append(names, engine.Names(m.Spells[i].Stunts, stuntName)...)
	}
	return names
}

var triedStunt = engine.Named(engine.Param{
	Name: "name", Label: "stunt", Place: engine.Word, Noun: "stunt", Introduces: true,
	Help: "what the new use is called", Offers: engine.Offering(stuntNames),
})

var stuntCommand = &engine.Command{
	Syntax: engine.Syntax{
		Name: "stunt", Summary: "try a new use of a spell, for 50 karma",
		Help: "The first try needs red, the next three yellow and the next six green. " +
			"After ten tries the stunt is free, and works as the spell does.",
		Examples: []string{"stunt Mira Shield Dome"},
		Params:   slices.Concat(engine.Params(caster, knownSpell, triedStunt, against, sustain), castingFlags),
	},
	Access: engine.Players,
	Run:    casting(tryStunt),
}

func tryStunt(t *engine.Turn) error {
	m, name := caster.Get(t), triedStunt.Get(t)
	s, err := m.spell(t, knownSpell.Get(t))
	if err != nil {
		return err
	}
	i := engine.Index(s.Stunts, name, stuntName)
	if i < 0 {
		if err := checkRoom(len(s.Stunts), "stunts of this spell"); err != nil {
			return err
		}
		if near, ok := engine.Nearest(name.String(), engine.Names(s.Stunts, stuntName)); ok {
			t.Warn(m, "%s is a new stunt. If you meant %s, undo this.", name, near)
		}
		i, s.Stunts = len(s.Stunts), append(s.Stunts, stunt{Name: name})
	}
	a := m.attempt(t, s)
	a.stunt = &s.Stunts[i]
	err = a.cast(t)
	// A fatigue FEAT that failed came before the try was counted.
	s.Stunts = slices.DeleteFunc(s.Stunts, func(s stunt) bool { return s.Tries == 0 })
	return err
}

// price is the karma that step 3 takes.
func (a *attempt) price() int {
	if a.stunt == nil || a.stunt.mastered() {
		return 0
	}
	return stuntPrice
}

func (a *attempt) countTry(t *engine.Turn) {
	price := a.price()
	if price == 0 {
		return
	}
	a.stunt.Tries++
	what := ""
	if t.Explaining() {
		what = "try " + engine.Number(a.stunt.Tries).String() + " of " + engine.Number(triesToMaster).String()
	}
	a.caster.pay(t, price, what)
	if a.stunt.mastered() {
		t.Good(a.caster, "From now on %s is free, and works as %s does.", a.stunt.Name, a.spell.Name)
	}
}
