package odds

import (
	"context"
	"errors"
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
	Fallback int64
}

// DefaultBudget is a few seconds of exact work, in well under 1 GiB.
var DefaultBudget = Budget{Work: 6e9, Memory: 320 << 20, Commands: 1e12, Fallback: 1e7}

// What things cost, in units of Work and in bytes. Multiplying one word is one unit.
const (
	workPerRule    = 1000
	workPerKeyByte = 4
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
