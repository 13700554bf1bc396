package faserip

import (
	"fmt"
	"slices"

	"github.com/spelltoll/spelltoll/internal/engine"
)

// actions lists what the caster could do now: each spell and its stunts, the
// entities that they have dealings with, and the spells that they could drop.
func (m *mage) actions(t *engine.Turn) (actions []engine.Action) {
	for i := range m.Spells {
		s := &m.Spells[i]
		a := m.attempt(t, s)
		if !s.Entity.IsZero() && m.lacksTitle(s).refusal == nil {
			if e, err := findEntity(t, s.Entity); err == nil {
				a = m.bestEntreaty(t, e)
			}
		}
		actions = append(actions, a.action(t, s.Name.String(), m.words("cast", s.Name)))
		for j, trick := range s.Stunts {
			a := m.attempt(t, s)
			a.stunt = &s.Stunts[j]
			actions = append(actions, a.action(t, s.Name.String()+": "+trick.Name.String(), m.words("stunt", s.Name, trick.Name)))
		}
	}
	for _, e := range setting.Read(t).Entities {
		hasSpell := slices.ContainsFunc(m.Spells, func(s spell) bool { return s.Entity.Is(e.Name) })
		if !hasSpell && !m.standingWith(&e).isBlank() {
			a := m.bestEntreaty(t, &e)
			actions = append(actions, a.action(t, "entreat "+e.Name.String(), m.words("entreat", e.Name)))
		}
	}
	for _, s := range m.Sustained {
		actions = append(actions, engine.Action{
			Label: "drop " + s.Name.String(), Detail: "sustained at " + s.Rank.rank().String(),
			Question: engine.Question{Words: m.words("drop", s.Name)},
		})
	}
	return actions
}

// words returns a command for this caster and some more names.
func (m *mage) words(command string, more ...engine.Name) []string {
	return engine.Compose(command, append([]string{m.String()}, engine.Names(more, itself)...))
}

func (a *attempt) action(t *engine.Turn, label string, words []string) engine.Action {
	action := engine.Action{
		Label: label, Detail: fmt.Sprintf("%s %d+", a.rank(), feat{a.rank(), a.need()}.target()),
		Question: engine.Question{Words: words, Outcomes: []engine.Outcome{works}},
	}
	if initiativeOn.Get(t) {
		action.Detail += ", init " + engine.Signed(initiativeModifier(t, a.kind)).String()
	}
	if a.price() > 0 {
		action.Detail += fmt.Sprintf(", %d karma", a.price())
	}
	if a.plea != nil {
		action.Outcomes = []engine.Outcome{granted}
	}
	if a.caster.reeling(t) {
		action.Outcomes = append(action.Outcomes, goesAstray)
	}
	if obstacles := a.obstacles(t); len(obstacles) > 0 {
		action.Blocked = obstacles[0].brief
	} else if short := a.price() - a.caster.Karma; short > 0 {
		action.Blocked = fmt.Sprintf("%d karma short", short)
	}
	return action
}
