package rules_test

import (
	"testing"

	"github.com/spelltoll/spelltoll/internal/engine/conformance"
	"github.com/spelltoll/spelltoll/internal/rules"
)

func TestEveryRuleSetConforms(t *testing.T) {
	for _, r := range rules.BuiltIn {
		t.Run(r.Name, func(t *testing.T) {
			t.Parallel()
			report := conformance.Check(r, conformance.Effort{Seed: 1})
			if report.Failure != nil {
				t.Fatal(report.Failure)
			}
			if untried := report.NeverDone(r); len(untried) > 0 {
				t.Errorf("the random evenings never got through %v", untried)
			}
		})
	}
}
