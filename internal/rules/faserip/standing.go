package faserip

import (
	"cmp"
	"slices"

	"github.com/spelltoll/spelltoll/internal/engine"
)

// attitude is what an entity thinks of one caster.
type attitude string

const (
	friendly   attitude = "friendly"
	neutral    attitude = "neutral"
	unfriendly attitude = "unfriendly"
	hostile    attitude = "hostile"
)

// need is the colour that an entreaty calls for, if it is heard at all.
func (a attitude) need() colour {
	switch a {
	case friendly:
		return green
	case neutral:
		return yellow
	default:
		return red
	}
}

func (a attitude) boost() int {
	if a == friendly {
		return 2
	}
	return 1
}

// standing is how a caster and an entity get on.
type standing struct {
	Entity   engine.Name `json:"entity"`
	Attitude attitude    `json:"attitude"`
	Wrath    punishment  `json:"wrath,omitempty"`
	// Recent holds, oldest first, the time left until each of the latest entreaties is 24 hours old.
	Recent []engine.Seconds `json:"recent,omitempty"`
}

// isBlank reports a standing that is the same as having none.
func (s standing) isBlank() bool { return s.Attitude == neutral && s.Wrath == "" && len(s.Recent) == 0 }

func (m *mage) standingWith(e *entity) standing {
	for _, s := range m.Standings {
		if s.Entity.Is(e.Name) {
			return s
		}
	}
	return standing{Entity: e.Name, Attitude: neutral}
}

func (m *mage) setStanding(changed standing) {
	m.Standings = slices.DeleteFunc(m.Standings, func(s standing) bool { return s.Entity.Is(changed.Entity) })
	if !changed.isBlank() {
		m.Standings = append(m.Standings, changed)
		slices.SortFunc(m.Standings, func(a, b standing) int { return cmp.Compare(a.Entity.Key(), b.Entity.Key()) })
	}
}

// withStanding makes a command's Run of a rule that changes one standing.
func withStanding(rule func(t *engine.Turn, m *mage, s *standing) error) func(*engine.Turn) error {
	return func(t *engine.Turn) error {
		m := caster.Get(t)
		e, err := findEntity(t, knownEntity.Get(t))
		if err != nil {
			return err
		}
		s := m.standingWith(e)
		err = rule(t, m, &s)
		m.setStanding(s)
		return err
	}
}

var newAttitude = engine.Choice(engine.Param{
	Name: "attitude", Placeholder: "friendly|neutral|unfriendly|hostile", Place: engine.Word,
	Help: "friendly, neutral, unfriendly or hostile",
}, friendly, neutral, unfriendly, hostile)

var attitudeCommand = &engine.Command{
	Syntax: engine.Syntax{
		Name: "attitude", Summary: "say what an entity thinks of a caster",
		Help:     "An entreaty needs green if it is friendly, yellow if neutral and red if unfriendly. A hostile one refuses.",
		Examples: []string{"attitude Mira Storm unfriendly"}, Params: engine.Params(caster, knownEntity, newAttitude),
	},
	Run: withStanding(func(t *engine.Turn, m *mage, s *standing) error {
		s.change(t, m, newAttitude.Get(t))
		return nil
	}),
}

var researchCommand = &engine.Command{
	Syntax: engine.Syntax{
		Name: "research", Summary: "study how to entreat an entity, which makes it friendly",
		Help:     "It does not work on a hostile entity. The Judge says how long it takes, and passes the time.",
		Examples: []string{"research Mira Storm"}, Params: engine.Params(caster, knownEntity),
	},
	Access: engine.Players,
	Run: withStanding(func(t *engine.Turn, m *mage, s *standing) error {
		if s.Attitude == hostile {
			refusal := engine.Refuse("%s is hostile to %s, and no research mends that. Only the Judge can, with attitude.", s.Entity, m)
			if err := t.Overrule(m, refusal); err != nil {
				return err
			}
		}
		s.change(t, m, friendly)
		return nil
	}),
}

func (s *standing) change(t *engine.Turn, m *mage, to attitude) {
	effect := "an entreaty needs " + to.need().String()
	if to == hostile {
		effect = "it hears only what serves its own ends"
	}
	t.Say(m, "%s is %s to %s (was %s): %s.", s.Entity, to, m, s.Attitude, effect)
	s.Attitude = to
}
