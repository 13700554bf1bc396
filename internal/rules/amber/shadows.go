package amber

import (
	"slices"

	"github.com/spelltoll/spelltoll/internal/engine"
)

// magic is how a shadow's own power lies.
type magic string

const (
	evenMagic magic = "even"
	fociMagic magic = "foci"
	noMagic   magic = "none"
)

func (m magic) phrase() string {
	switch m {
	case fociMagic:
		return "magic gathered in foci"
	case noMagic:
		return "no magic"
	}
	return "magic spread evenly"
}

// laws are the laws of magic that one adaptation covers.
type laws struct {
	Name engine.Name `json:"name"`
	// Own marks laws that were never named, and go by the name of their first shadow.
	Own bool `json:"own,omitempty"`
}

func (l laws) is(other laws) bool { return l.Own == other.Own && l.Name.Is(other.Name) }

func (l laws) String() string {
	if l.Own {
		return "the laws of " + l.Name.String()
	}
	return "the " + l.Name.String() + " laws"
}

type shadow struct {
	Name  engine.Name `json:"name"`
	Magic magic       `json:"magic"`
	Laws  laws        `json:"laws"`
}

func newShadow(name engine.Name) shadow { return shadow{name, evenMagic, laws{name, true}} }

func (s shadow) name() engine.Name { return s.Name }

// atlas is every shadow that the campaign knows.
type atlas struct {
	Shadows []shadow `json:"shadows"`
}

var shadows = engine.Shared[atlas]{New: func() *atlas {
	builtIn := func(name, under string) shadow {
		return shadow{engine.NewName(name), evenMagic, laws{Name: engine.NewName(under)}}
	}
	return &atlas{[]shadow{builtIn("Amber", "amber"), builtIn("Golden Circle", "amber"), builtIn("Courts of Chaos", "chaos")}}
}}

const shadowNoun = "shadow"

func shadowNames(t *engine.Turn, _ engine.Sheet) []string {
	return engine.Names(shadows.Read(t).Shadows, shadow.name)
}

func findShadow(t *engine.Turn, name engine.Name) (shadow, error) {
	known := shadows.Read(t).Shadows
	if i := engine.Index(known, name, shadow.name); i >= 0 {
		return known[i], nil
	}
	return newShadow(name), t.Missing(nil, shadowNoun, name, shadowNames(t, nil)).
		Hint("If it is new, describe it first: shadow %s", engine.Quote(name.String()))
}

// place returns the shadow that the caster is in.
func (c *sorcerer) place(t *engine.Turn) shadow {
	place, _ := findShadow(t, c.Shadow) // a shadow is never removed
	return place
}

var (
	shadowToDescribe = engine.Named(engine.Param{
		Name: "name", Label: "shadow", Place: engine.Word, Noun: shadowNoun, Introduces: true, Offers: shadowNames, Help: "the shadow's name",
	})
	magicFlag = engine.Choice(engine.Param{
		Name: "magic", Help: "spread evenly (as in a new shadow), gathered in foci, or absent",
	}, evenMagic, fociMagic, noMagic)
	lawsFlag = engine.Named(engine.Param{
		Name: "laws", Noun: "laws", Introduces: true, Offers: shadowNames,
		Help: "a name for its laws of magic, or a shadow whose laws it shares",
	})
)

var shadowCommand = &engine.Command{
	Syntax: engine.Syntax{
		Name: "shadow", Summary: "describe a shadow, or change its magic or its laws",
		Help: "Amber, Golden Circle and Courts of Chaos are built in. Shadows with the same laws share one adaptation. " +
			"For a shadow already known, only the flags given change.",
		Examples: []string{"shadow Earth --magic none", "shadow Avalon --magic foci", "shadow Arden --laws Amber"},
		Params:   engine.Params(shadowToDescribe, magicFlag, lawsFlag),
	},
	Run: describeShadow,
}

func describeShadow(t *engine.Turn) error {
	world, name := shadows.Edit(t), shadowToDescribe.Get(t)
	i := engine.Index(world.Shadows, name, shadow.name)
	isNew := i < 0
	if isNew {
		if i = len(world.Shadows); i >= maxItems {
			return engine.Invalid("The campaign has %d shadows, which is the limit. Change one that you no longer need.", maxItems)
		}
		world.Shadows = append(world.Shadows, newShadow(name))
	}
	place := &world.Shadows[i]
	was := *place
	place.Magic = magicFlag.Or(t, place.Magic)
	if lawsFlag.Given(t) {
		place.Laws = world.lawsCalled(lawsFlag.Get(t))
	}
	if t.Explaining() {
		world.explainShadow(t, *place, isNew)
		if !isNew && (was.Magic != place.Magic || !was.Laws.is(place.Laws)) {
			explainChange(t, was)
		}
	}
	return nil
}

// lawsCalled returns the present laws of the shadow of that name or, if there is none, the laws of that name.
func (a *atlas) lawsCalled(name engine.Name) laws {
	if i := engine.Index(a.Shadows, name, shadow.name); i >= 0 {
		return a.Shadows[i].Laws
	}
	named := laws{Name: name}
	if i := slices.IndexFunc(a.Shadows, func(s shadow) bool { return s.Laws.is(named) }); i >= 0 {
		return a.Shadows[i].Laws
	}
	return named
}

func (a *atlas) explainShadow(t *engine.Turn, place shadow, isNew bool) {
	var sharing, others []string
	for _, s := range a.Shadows {
		switch {
		case s.Name.Is(place.Name):
		case s.Laws.is(place.Laws):
			sharing = append(sharing, s.Name.String())
		default:
			others = append(others, s.Name.String(), s.Laws.Name.String())
		}
	}
	switch {
	case sharing != nil:
		t.Say(nil, "%s has %s, and shares %s with %s.", place.Name, place.Magic.phrase(), place.Laws, engine.List(sharing, "and"))
	case place.Laws.is(newShadow(place.Name).Laws):
		t.Say(nil, "%s has %s, and laws of its own.", place.Name, place.Magic.phrase())
	default:
		t.Say(nil, "%s has %s, and is the only shadow under %s.", place.Name, place.Magic.phrase(), place.Laws)
		if near, ok := engine.Nearest(place.Laws.Name.String(), others); ok && lawsFlag.Given(t) {
			t.Warn(nil, "If you meant --laws %s, give the command again with that.", engine.Quote(near))
		}
	}
	if isNew && !lawsFlag.Given(t) {
		t.Ruling(nil, "to share another's laws, use: shadow %s --laws Amber", engine.Quote(place.Name.String()))
	}
}

// explainChange says what a change to a shadow means for those who are in it.
func explainChange(t *engine.Turn, was shadow) {
	t.Say(nil, "It had %s, under %s.", was.Magic.phrase(), was.Laws)
	for _, c := range engine.Everyone[*sorcerer](t) {
		if c.Shadow.Is(was.Name) && c.condition() != dead {
			t.Say(c, "For %s: %s.", c, c.localOutlook(t))
		}
	}
}
