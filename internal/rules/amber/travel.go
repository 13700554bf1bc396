package amber

import "github.com/spelltoll/spelltoll/internal/engine"

var (
	travellers  = engine.Casters[*sorcerer](engine.Param{Name: "caster", Place: engine.Word, Repeated: true, Help: "who goes, or is carried"})
	destination = engine.Named(engine.Param{Name: "shadow", Place: engine.Word, Noun: shadowNoun, Offers: shadowNames, Help: "where they go"})
	focusFlag   = engine.Switch(engine.Param{Name: "focus", Help: "arrive at a focus, where a shadow's magic gathers"})
)

var travelCommand = &engine.Command{
	Syntax: engine.Syntax{
		Name: "travel", Summary: "move casters to a shadow, or to or from a focus in it",
		Help:     "It does not move the clock: use pass for the journey. The unconscious and the dead can be carried.",
		Examples: []string{`travel Mira "Golden Circle"`, `travel Mira "Courts of Chaos" --focus`},
		Params:   engine.Params(travellers, destination, focusFlag),
	},
	Access: engine.OnRequest,
	Run:    travel,
}

func travel(t *engine.Turn) error {
	place, err := findShadow(t, destination.Get(t))
	if err != nil {
		return err
	}
	for _, c := range travellers.All(t) {
		c.Shadow, c.AtFocus = place.Name, focusFlag.Get(t)
		switch {
		case !t.Explaining():
		case c.condition().conscious():
			t.Say(c, "%s is %s: %s.", c, c.whereabouts(), c.localOutlook(t))
		default:
			t.Say(c, "%s, %s, is carried to %s.", c, c.condition().phrase(), place.Name)
		}
	}
	return nil
}

func (c *sorcerer) whereabouts() string {
	return either(c.AtFocus, "at a focus in ", "in ") + c.Shadow.String()
}
