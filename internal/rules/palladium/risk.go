package palladium

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/spelltoll/spelltoll/internal/engine"
)

// forecast is what a cast would bring, before any die is rolled.
type forecast struct {
	saves, overexerts, holds bool
	// worst is the modifiers afterwards, if any save fails.
	worst modifiers
}

// foresee tries a cast on a copy of the mage.
func (m *mage) foresee(t *engine.Turn, s spell) (f forecast) {
	after := *m
	if s.tires(t) {
		after.spend(s.Cost, initiativeStep.Get(t))
		if after.saveIsDue() {
			f.saves = savesAllowed.Get(t) && !noSave.Get(t)
			after.endSaves()
		}
		f.overexerts = m.overexerts(s.Cost)
		f.holds = !after.Held.minus(m.Held).isZero()
	}
	if s.isGreatRitual() {
		after.Ritual.add(engine.Hour) // any length brings the full penalty
	}
	f.worst = after.modifiers()
	return f
}

// actions are the learned spells or, without any, the cheapest cast that risks something.
func (m *mage) actions(t *engine.Turn) []engine.Action {
	if len(m.Spells) == 0 {
		cost := m.untilSave(t)
		if cost == 0 {
			cost = m.untilPenalty(initiativeStep.Get(t))
		}
		if !m.Pool.canPay(cost) {
			cost = max(1, m.Pool.Left)
		}
		return []engine.Action{m.action(t, spell{Cost: min(cost, engine.MaxNumber)})}
	}
	actions := make([]engine.Action, len(m.Spells))
	for i, s := range m.Spells {
		actions[i] = m.action(t, s)
	}
	return actions
}

func (m *mage) action(t *engine.Turn, s spell) engine.Action {
	action, word := engine.Action{Label: s.Name.String()}, s.Name.String()
	var details []string
	if s.Name.IsZero() {
		action.Label, word = "cast "+price(s).String(), strconv.Itoa(s.Cost)
	} else {
		details = append(details, price{Cost: s.Cost}.String())
	}
	action.Words = engine.Compose("cast", []string{m.String(), word})

	f := m.foresee(t, s)
	risks := f.risks(m, s)
	action.Outcomes = f.outcomes(m.modifiers())
	if risks != nil || action.Outcomes != nil {
		action.Tone = engine.Warning
	} else {
		risks = []string{"no penalty"}
	}
	action.Detail = strings.Join(append(details, risks...), ", ")
	if !m.Pool.canPay(s.Cost) {
		action.Blocked = fmt.Sprintf("%d P.P.E. short", s.Cost-m.Pool.Left)
	}
	return action
}

func (f forecast) risks(m *mage, s spell) (risks []string) {
	switch {
	case f.saves:
		risks = append(risks, fmt.Sprintf("save on %d+", max(1, m.saveNeeds())))
	case f.holds:
		risks = append(risks, "penalty held back")
	case s.Name.IsZero() && f.worst != m.modifiers():
		risks = append(risks, "no save")
	}
	if f.overexerts {
		risks = append(risks, "overexerts")
	}
	if s.isGreatRitual() {
		risks = append(risks, "2–5h of rest")
	}
	return risks
}

// outcomes asks for the chance of the worst, if that is worse than now.
func (f forecast) outcomes(now modifiers) []engine.Outcome {
	var changes []string
	var test string
	if f.worst.initiative < now.initiative {
		changes = []string{fmt.Sprintf("init %s", engine.Signed(f.worst.initiative))}
		test = fmt.Sprintf("initiative<=%d", f.worst.initiative)
	}
	if f.worst.parry < now.parry {
		changes = append([]string{fmt.Sprintf("parry %s", engine.Signed(f.worst.parry))}, changes...)
		test = fmt.Sprintf("parry_dodge<=%d", f.worst.parry)
	}
	if changes == nil {
		return nil
	}
	return []engine.Outcome{{Label: "risk of " + strings.Join(changes, " and "), Test: test, Tone: engine.Bad}}
}
