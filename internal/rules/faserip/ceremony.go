package faserip

import (
	"slices"

	"github.com/spelltoll/spelltoll/internal/engine"
)

const (
	shortestCeremony = engine.Minute
	ceremonyShift    = 1
	areaShift        = 2 // in all
)

var (
	ceremonyFlag = engine.Duration(engine.Param{
		Name: "ceremony", Access: engine.OnRequest, Help: "cast it as a ceremony of this length, for +1 CS; the clock moves",
	})
	areaFlag = engine.Named(engine.Param{
		Name: "area", Noun: "area", Help: "hold the ceremony here, for +2 CS if the area suits the caster's school",
		Offers: engine.Offering(areaNames),
	})
	riteFlag = engine.Named(engine.Param{
		Name: "rite", Placeholder: "SCHOOL", Noun: "school", Introduces: true, Help: "the school whose ceremony an eclectic borrows",
	})
)

// holdCeremony moves the clock and adds the ceremony's shift, if there is one.
func (a *attempt) holdCeremony(t *engine.Turn) error {
	if !ceremonyFlag.Given(t) {
		if areaFlag.Given(t) || riteFlag.Given(t) {
			return engine.Invalid("--area and --rite belong to a ceremony. Add its length, such as --ceremony 10m.")
		}
		return nil
	}
	m := a.caster
	place, err := ceremonialArea(t, m)
	if err != nil {
		return err
	}
	if refusal := m.checkCeremony(t, place); refusal != nil {
		if err := t.Overrule(m, refusal); err != nil {
			return err
		}
	}
	m.Turn.InCeremony = true
	err = t.Pass(ceremonyFlag.Get(t))
	m.Turn.InCeremony = false
	if m.Fatigue > 0 {
		t.Ruling(m, "a ceremony's turns are not idle, so fatigue stays at %d.", m.Fatigue)
	}
	a.shifts.ceremony = ceremonyShift
	switch {
	case place == nil:
	case place.suits(m):
		a.shifts.ceremony = areaShift
	default:
		t.Warn(m, "%s belongs to no school of %s's, so it adds nothing.", place.Name, m)
	}
	return err
}

// casting makes a cast's Run. It looks up --area first, so that a mistyped name
// is an input error even where the rules would also refuse the cast.
func casting(run func(t *engine.Turn) error) func(*engine.Turn) error {
	return func(t *engine.Turn) error {
		if _, err := ceremonialArea(t, caster.Get(t)); err != nil && ceremonyFlag.Given(t) {
			return err
		}
		return run(t)
	}
}

// ceremonialArea returns the area that --area names, or nil.
func ceremonialArea(t *engine.Turn, m *mage) (*area, error) {
	if !areaFlag.Given(t) {
		return nil, nil
	}
	areas := setting.Read(t).Areas
	i := engine.Index(areas, areaFlag.Get(t), areaName)
	if i < 0 {
		return nil, t.Missing(nil, "area", areaFlag.Get(t), areaNames(t, m)).Hint("The Judge records a new one with area.")
	}
	return &areas[i], nil
}

func (m *mage) checkCeremony(t *engine.Turn, place *area) *engine.Error {
	borrowsRite := riteFlag.Given(t) && !isEclectic(riteFlag.Get(t))
	switch {
	case ceremonyFlag.Get(t) < shortestCeremony:
		return engine.Refuse("A ceremony takes at least a minute (our ruling). Give --ceremony 1m or more.")
	case m.newestTrainedSchool() < 0 && place == nil && !borrowsRite:
		return engine.Refuse("%s is an eclectic, with no ceremonies of their own. "+
			"Borrow another school's with --rite SCHOOL, or use any school's --area.", m)
	}
	return nil
}

// newestTrainedSchool is the index of the newest school that has ceremonies, or -1.
func (m *mage) newestTrainedSchool() int {
	for i, school := range slices.Backward(m.Schools) {
		if !isEclectic(school) {
			return i
		}
	}
	return -1
}
