package engine

import (
	"errors"
	"fmt"
)

// Fault is the kind of an [Error]. Each front end maps it once, to an exit
// status or an HTTP status.
type Fault uint8

const (
	// Internal is any failure that is not the user's: a disk, a bug.
	Internal Fault = iota
	// Refused means that the input is sound but the rules or the state say no.
	Refused
	// BadInput means wrong syntax, or a name that the campaign has never seen.
	BadInput
	// Forbidden means that the command is not this person's to give.
	Forbidden
)

// Error is a failure that names its cause and the fix. Its text is formatted
// only when read, because exact odds meet many refusals and read few.
type Error struct {
	Fault Fault
	// Question, if set, asks for chances to be shown with the refusal.
	Question *Question

	format string
	args   []any
}

// Refuse returns a refusal by the rules.
func Refuse(format string, args ...any) *Error {
	return Fail(Refused, format, args...)
}

// Invalid returns an error in the input.
func Invalid(format string, args ...any) *Error {
	return Fail(BadInput, format, args...)
}

// Fail returns an error of the given kind.
func Fail(fault Fault, format string, args ...any) *Error {
	if false {
		_ = fmt.Sprintf(format, args...) // lets go vet check callers' formats
	}
	return &Error{Fault: fault, format: format, args: args}
}

// Asking attaches a question whose answer is shown with the refusal.
func (e *Error) Asking(q Question) *Error {
	e.Question = &q
	return e
}

// Hint adds a sentence that says what would work.
func (e *Error) Hint(format string, args ...any) *Error {
	e.format += " " + format
	e.args = append(e.args, args...)
	return e
}

func (e *Error) Error() string { return fmt.Sprintf(e.format, e.args...) }

// FaultOf returns the kind of err, or of the first [Error] that it wraps.
func FaultOf(err error) Fault {
	if e, ok := errors.AsType[*Error](err); ok {
		return e.Fault
	}
	return Internal
}
