package homebrew

import (
	"slices"

	"go.starlark.net/starlark"
)

// freeze makes all that the file built safe to share between goroutines.
func (b *book) freeze() error {
	all := starlark.Tuple(b.held)
	if fn := findKnot(all, nil, map[starlark.Value]bool{}); fn != nil {
		return b.file.mistake(fn.Position(), "%s", plainly("function "+fn.Name()+" called recursively"))
	}
	all.Freeze()
	return nil
}

// findKnot returns an inner function that holds itself, since Starlark's Freeze
// would follow it until the stack overflowed.
func findKnot(v starlark.Value, path []*starlark.Function, seen map[starlark.Value]bool) *starlark.Function {
	var inside []starlark.Value
	switch v := v.(type) {
	case starlark.Tuple:
		inside = v
	case *starlark.List:
		if !seen[v] {
			seen[v], path, inside = true, nil, slices.Collect(v.Elements())
		}
	case *starlark.Dict:
		if !seen[v] {
			seen[v], path = true, nil
			for _, item := range v.Items() {
				inside = append(inside, item)
			}
		}
	case *starlark.Function:
		if slices.Contains(path, v) {
			return v
		}
		path = append(path, v)
		for i := range v.NumFreeVars() {
			_, value := v.FreeVar(i)
			inside = append(inside, value)
		}
		for i := range v.NumParams() {
			inside = append(inside, v.ParamDefault(i))
		}
	}
	for _, item := range inside {
		if fn := findKnot(item, path, seen); fn != nil {
			return fn
		}
	}
	return nil
}
