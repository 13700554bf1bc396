package odds

import (
	"context"
	"errors"
	"math"
)

// Budget bounds the work on one result. It is counted, never timed, so that a
// request gets the same method on every machine.
type Budget struct {
	// Work bounds exact work. A unit takes about a nanosecond.
	Work int64
	// Memory bounds, in bytes, the states and weights that are kept at once.
	Memory int64
	// Commands bounds the runs times the plan's length, of a simulation that was asked for.
	Commands int64
	// Fallback is the same bound for a simulation that stands in for exact work.
	// With more than two casters, each further pair counts the length again.
	Fallback int64
}

// DefaultBudget is a few seconds of exact work, in well under 1 GiB.
var DefaultBudget = Budget{Work: 6e9, Memory: 320 << 20, Commands: 1e12, Fallback: 1e7}

// What things cost, in units of Work and in bytes. Multiplying one word is one unit.
const (
	workPerRule    = 1000
	workPerKeyByte = 4
	workPerCaster  = 100
	workPerBranch  = 40
	workPerLine    = 1000
	workPerTest    = 100

	bytesPerState    = 320
	bytesPerKeyByte  = 5 // the key itself, and the sheets that it stands for
	bytesPerBranch   = 48
	bytesPerTwig     = 96
	bytesPerMember   = 64
	bytesPerFraction = 160
)

// errTooLarge means that the budget has run out.
var errTooLarge = errors.New("too large for exact work")

// meter counts work against a budget, and notices when the caller gives up.
type meter struct {
	ctx  context.Context
	left int64
}

func (m *meter) spend(work int64) error {
	if m.left -= work; m.left < 0 {
		return errTooLarge
	}
	return m.ctx.Err()
}

// forecast gives up early on a plan that is far out of reach. Weights only grow
// longer, so the work of a long plan keeps growing as it has begun.
type forecast struct {
	budget int64
	// spent is the work done by moments 1, 2, 4, 8 and so on.
	spent []float64
}

func (f *forecast) hopeless(work int64, moment, last int) bool {
	// At worst weights, tallies and the count of moments all double together.
	const steepest, trustedShare = 8, 64
	if moment != 1<<len(f.spent) {
		return false
	}
	f.spent = append(f.spent, float64(work)+1)
	n := len(f.spent) - 1
	if n < 2 || work < f.budget/trustedShare {
		return false
	}
	growth := min(f.spent[n]/f.spent[n-1], f.spent[n-1]/f.spent[n-2], steepest)
	return f.spent[n]*math.Pow(growth, math.Log2(float64(last)/float64(moment))) > float64(f.budget)
}
