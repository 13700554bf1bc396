package faserip

import (
	"slices"

	"github.com/spelltoll/spelltoll/internal/engine"
)

type restraint string

const (
	bound  restraint = "bound"
	gagged restraint = "gagged"
	blind  restraint = "blind"
)

func (r restraint) effect() string {
	switch r {
	case bound:
		return "no universal spells"
	case gagged:
		return "no group or dimensional spells, and no entreaties"
	default:
		return "−4 CS on spells that need sight"
	}
}

var (
	imposed = engine.Choice(engine.Param{
		Name: "restraint", Placeholder: "bound|gagged|blind", Place: engine.Word, Repeated: true, Help: "bound, gagged or blind",
	}, bound, gagged, blind)
	lifted = engine.Choice(engine.Param{
		Name: "restraint", Placeholder: "RESTRAINT", Place: engine.OptionalWord, Repeated: true,
		Help: "bound, gagged or blind; all of them, if none is named",
	}, bound, gagged, blind)
)

var restrainCommand = &engine.Command{
	Syntax: engine.Syntax{
		Name: "restrain", Summary: "bind, gag or blind a caster",
		Help: "Bound stops universal spells. Gagged stops group and dimensional spells, and entreaties. " +
			"Blind gives −4 CS to spells that need sight.",
		Examples: []string{"restrain Mira bound gagged"}, Params: engine.Params(caster, imposed),
	},
	Run: restrain,
}

var releaseCommand = &engine.Command{
	Syntax: engine.Syntax{
		Name: "release", Summary: "free a caster from some or all restraints",
		Examples: []string{"release Mira", "release Mira gagged"}, Params: engine.Params(caster, lifted),
	},
	Run: release,
}

func restrain(t *engine.Turn) error {
	m := caster.Get(t)
	m.Restraints = slices.Compact(slices.Sorted(slices.Values(append(m.Restraints, imposed.All(t)...))))
	for _, r := range m.Restraints {
		if restraintsOn.Get(t) {
			t.Warn(m, "%s is %s: %s.", m, r, r.effect())
		} else {
			t.Say(m, "%s is %s, which hinders no spell while restraints=off.", m, r)
		}
	}
	return nil
}

func release(t *engine.Turn) error {
	m, named := caster.Get(t), lifted.All(t)
	m.Restraints = slices.DeleteFunc(m.Restraints, func(r restraint) bool { return len(named) == 0 || slices.Contains(named, r) })
	if len(m.Restraints) == 0 {
		t.Good(m, "%s is free of all restraints.", m)
	} else {
		t.Say(m, "%s is still %s.", m, m.restraintWords())
	}
	return nil
}

func (m *mage) restraintWords() string {
	words := make([]string, len(m.Restraints))
	for i, r := range m.Restraints {
		words[i] = string(r)
	}
	return engine.List(words, "and")
}

func (m *mage) hinderedBy(t *engine.Turn, r restraint) bool {
	return slices.Contains(m.Restraints, r) && restraintsOn.Get(t)
}

func (m *mage) restrained(t *engine.Turn, kind spellType) obstacle {
	r := kind.traits().stoppedBy
	if !m.hinderedBy(t, r) {
		return obstacle{}
	}
	return obstacle{string(r), engine.Refuse(
		"%s is %s: %s. Personal and school spells still work, and release lifts it.", m, r, r.effect())}
}
