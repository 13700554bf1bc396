package engine

// Args holds the values given for a command's parameters, or for the options.
type Args []Given

// Given is the values of one parameter.
type Given struct {
	Param  *Param
	Values []Value
}

// Source is anything that holds arguments: [Args], a [Call] or a [Turn].
type Source interface{ arguments() Args }

func (a Args) arguments() Args { return a }

// Of returns the values given for p.
func (a Args) Of(p *Param) []Value {
	for i := range a {
		if a[i].Param == p {
			return a[i].Values
		}
	}
	return nil
}

// first returns p's first value, or its default.
func (a Args) first(p *Param) *Value {
	if values := a.Of(p); len(values) > 0 {
		return &values[0]
	}
	return &p.fallback
}

// Arg is a declared parameter that knows its type.
type Arg[T any] struct {
	*Param
	read func(*Value) T
}

// Get returns the value given, or else the default, or else the zero value.
func (a Arg[T]) Get(from Source) T { return a.read(from.arguments().first(a.Param)) }

// Given reports whether the parameter was given.
func (a Arg[T]) Given(from Source) bool { return len(from.arguments().Of(a.Param)) > 0 }

// Or returns the value given, or else fallback.
func (a Arg[T]) Or(from Source, fallback T) T {
	if a.Given(from) {
		return a.Get(from)
	}
	return fallback
}

// All returns every value given for a repeated parameter.
func (a Arg[T]) All(from Source) []T {
	values := from.arguments().Of(a.Param)
	all := make([]T, len(values))
	for i := range values {
		all[i] = a.read(&values[i])
	}
	return all
}

// Store copies a sheet flag to its field: always on a blank sheet, where the
// default applies, and otherwise only if the flag was given.
func (a Arg[T]) Store(t *Turn, field *T) {
	if t.blank || a.Given(t) {
		*field = a.Get(t)
	}
}

// Option is a campaign-wide setting, usually the other side of a ruling.
type Option[T any] struct {
	*Param
	read func(*Value) T
}

// AsOption makes an option of a typed parameter, which must have a default.
func AsOption[T any](a Arg[T]) Option[T] { return Option[T](a) }

// Get returns the option's present value.
func (o Option[T]) Get(t *Turn) T { return o.read(t.world.Options.first(o.Param)) }

// CasterArg is a parameter that names casters, whose sheets are of type S.
type CasterArg[S Sheet] struct{ *Param }

// CasterNoun is the noun under which the campaign remembers casters' names.
const CasterNoun = "caster"

// Casters declares a parameter that names a caster, or several if Repeated.
// The engine finds them, or says that it cannot, before the rule runs.
func Casters[S Sheet](p Param) CasterArg[S] {
	p.Noun = CasterNoun
	return CasterArg[S]{declare(p, KindCaster, "CASTER", parseNameValue)}
}

// Actor declares the usual first word of a command: the caster that it is about.
func Actor[S Sheet]() CasterArg[S] {
	return Casters[S](Param{Name: "caster", Place: Word, Help: "the caster's name"})
}

// Given reports whether any caster was named.
func (a CasterArg[S]) Given(from Source) bool { return len(from.arguments().Of(a.Param)) > 0 }

// Get returns the caster's sheet, which the rule may change. It is the zero S
// if none was named.
func (a CasterArg[S]) Get(t *Turn) (sheet S) {
	if values := t.args.Of(a.Param); len(values) > 0 {
		return t.edit(t.world.index(CasterID(values[0].Number))).(S)
	}
	return sheet
}

// All returns the sheet of each caster named, once each.
func (a CasterArg[S]) All(t *Turn) []S {
	var sheets []S
	for i, sheet := range t.world.Casters {
		if a.names(t, sheet.Identity().ID) {
			sheets = append(sheets, t.edit(i).(S))
		}
	}
	return sheets
}

func (a CasterArg[S]) names(t *Turn, id CasterID) bool {
	values := t.args.Of(a.Param)
	for i := range values {
		if CasterID(values[i].Number) == id {
			return true
		}
	}
	return false
}
