// Package engine says what a rule set is, and runs one command at a time.
//
// A rule is a pure function of a [World], a [Call] and a [Roller]. Play, exact
// odds and simulation differ only in the roller, so the odds cannot drift from
// the table. A command is declared once, as a [Command] with typed parameters;
// parsing, help, completion, forms and reference docs all read that declaration.
//
// A rule set describes itself with [Define]. The engine adds the commands that
// every rule set has (add, edit, remove, forget, pass, rest, set, adjust, note).
package engine

// Limits on what a person may type. Each is far above real use, and together
// they keep game arithmetic inside an int64.
const (
	MaxNumber     = 1_000_000
	MaxNameLength = 100
	MaxTextLength = 2_000
	MaxValues     = 500 // of one repeated parameter
	MaxCasters    = 500
	MaxRolls      = 1_000 // by one command
	MaxDuration   = 10_000 * Year
	MaxClock      = 100_000_000 * Year
)
