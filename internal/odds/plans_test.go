package odds_test

import (
	"encoding/json"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
)

func read(t testing.TB, name string) string {
	t.Helper()
	text, err := os.ReadFile("../../bench/testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// The expected fractions were worked out with other programs.
func TestPlansEqualIndependentAnswers(t *testing.T) {
	for _, name := range []string{"push", "duel", "siege"} {
		t.Run(name, func(t *testing.T) {
			var expected map[string]map[string]string
			if err := json.Unmarshal([]byte(read(t, name+".expected.json")), &expected); err != nil {
				t.Fatal(err)
			}
			want := map[string]string{}
			for measure, values := range expected {
				for value, p := range values {
					want["Mage "+measure+"="+value] = p
				}
			}
			measures := strings.Join(slices.Collect(maps.Keys(expected)), ",")
			if got := chances(solve(t, fresh, read(t, name+".toll"), "--exact --measure "+measures).Casters); !maps.Equal(got, want) {
				t.Errorf("got %v\nwant %v", got, want)
			}
		})
	}
}

func BenchmarkPlans(b *testing.B) {
	for _, c := range []struct{ name, plan, flags string }{
		{"push", "push", "--exact --measure hp,casts"},
		{"duel", "duel", "--exact --measure fatigue,casts"},
		{"siege", "siege", "--exact"},
		{"runs", "push", "--runs 3000000 --measure hp"},
	} {
		b.Run(c.name, func(b *testing.B) {
			plan := read(b, c.plan+".toll")
			b.ReportAllocs()
			for b.Loop() {
				solve(b, fresh, plan, c.flags)
			}
		})
	}
}
