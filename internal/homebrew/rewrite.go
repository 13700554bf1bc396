package homebrew

import (
	"reflect"
	"slices"

	"go.starlark.net/syntax"
)

// The functions that a rewritten file calls. No file can name them itself.
const (
	fillText    = "$fill"
	fillLater   = "$words"
	bindOptions = "$options"
	guardGrowth = "$bounded"
	guardRepeat = "$times"
)

// speakers take words that are put together only if someone reads them.
var speakers = []string{"say", "good", "warn", "bad", "whisper", "refuse"}

// rewrite adds to the tree what Starlark lacks: braces in text, option.NAME, and
// guards against values that outgrow memory long before the step limit is met.
// It also marks where a rule uses one entry of a dict on the sheet, for [entries].
// Every node keeps its position.
func rewrite(tree *syntax.File) error {
	w := rewriter{speakers: slices.Clone(speakers)}
	syntax.Walk(tree, func(node syntax.Node) bool {
		var bound syntax.Expr
		switch n := node.(type) {
		case *syntax.DefStmt:
			bound = n.Name
		case *syntax.AssignStmt:
			bound = n.LHS
		}
		w.speakers = slices.DeleteFunc(w.speakers, func(name string) bool { return isName(bound, name) })
		return true
	})
	syntax.Walk(tree, func(node syntax.Node) bool {
		switch n := node.(type) {
		case nil:
			return true
		case *syntax.ForStmt:
			n.Body = guardAssignments(n.Body)
		case *syntax.WhileStmt:
			n.Body = guardAssignments(n.Body)
		}
		replaceChildren(node, w.replace)
		return w.err == nil
	})
	return w.err
}

type rewriter struct {
	// speakers leaves out any name that the file uses for something of its own.
	speakers []string
	err      error
}

func (w *rewriter) replace(parent syntax.Node, child syntax.Expr) syntax.Expr {
	dot, _ := parent.(*syntax.DotExpr)
	switch e := child.(type) {
	case *syntax.Literal:
		_, isHelp := parent.(*syntax.ExprStmt)
		if e.Token != syntax.STRING || e.Raw == "" || isHelp || dot != nil && dot.Name.Name == "format" {
			break
		}
		parts, err := splitBraces(e)
		if err != nil {
			w.err = err
		}
		if call, ok := parent.(*syntax.CallExpr); parts != nil && ok && slices.ContainsFunc(w.speakers, func(name string) bool { return isName(call.Fn, name) }) {
			return callOf(fillLater, e.TokenPos, parts...)
		} else if parts != nil {
			return callOf(fillText, e.TokenPos, parts...)
		}
	case *syntax.Ident:
		if dot != nil && e.Name == "option" {
			return callOf(bindOptions, e.NamePos, e)
		}
	case *syntax.DotExpr:
		if holder, ok := e.X.(*syntax.Ident); ok && holder.Name != "option" && usesOneEntry(parent, e) {
			e.Name.Name = entryMark + e.Name.Name
		}
	case *syntax.BinaryExpr:
		if e.Op == syntax.STAR {
			return callOf(guardRepeat, e.OpPos, e.X, e.Y)
		}
	}
	return child
}

func usesOneEntry(parent syntax.Node, dict syntax.Expr) bool {
	switch p := parent.(type) {
	case *syntax.IndexExpr:
		return p.X == dict
	case *syntax.DotExpr:
		return p.Name.Name == "get"
	case *syntax.BinaryExpr:
		return p.Y == dict && (p.Op == syntax.IN || p.Op == syntax.NOT_IN)
	}
	return false
}

func isName(e syntax.Expr, name string) bool {
	ident, ok := e.(*syntax.Ident)
	return ok && ident.Name == name
}

func callOf(name string, at syntax.Position, args ...syntax.Expr) syntax.Expr {
	return &syntax.CallExpr{Fn: &syntax.Ident{NamePos: at, Name: name}, Lparen: at, Args: args, Rparen: at}
}

// replaceChildren replaces each expression directly under a node. The syntax
// package can walk a tree, but not change one.
func replaceChildren(parent syntax.Node, replace func(syntax.Node, syntax.Expr) syntax.Expr) {
	for _, field := range reflect.ValueOf(parent).Elem().Fields() {
		if !field.CanSet() {
			continue
		}
		switch child := field.Addr().Interface().(type) {
		case *syntax.Expr:
			*child = replace(parent, *child)
		case *[]syntax.Expr:
			for i, item := range *child {
				(*child)[i] = replace(parent, item)
			}
		}
	}
}

// guardAssignments follows each assignment in a loop with a check of its size:
// text += text fills the memory in some forty rounds.
func guardAssignments(body []syntax.Stmt) (guarded []syntax.Stmt) {
	for _, statement := range body {
		guarded = append(guarded, statement)
		switch s := statement.(type) {
		case *syntax.IfStmt:
			s.True, s.False = guardAssignments(s.True), guardAssignments(s.False)
		case *syntax.AssignStmt:
			if name, ok := s.LHS.(*syntax.Ident); ok {
				again := &syntax.Ident{NamePos: name.NamePos, Name: name.Name}
				guarded = append(guarded, &syntax.ExprStmt{X: callOf(guardGrowth, name.NamePos, again)})
			}
		}
	}
	return guarded
}

// checkTallies refuses a file that reads a tally. Odds keep tallies outside the
// state, so a rule that read one would see another number there than in play.
func (b *book) checkTallies() (err error) {
	allowed := map[syntax.Expr]bool{}
	syntax.Walk(b.file.tree, func(node syntax.Node) bool {
		switch n := node.(type) {
		case *syntax.AssignStmt:
			allowed[n.LHS] = n.Op == syntax.PLUS_EQ || n.Op == syntax.MINUS_EQ
		case *syntax.CallExpr:
			allowed[n.Fn] = true
		case *syntax.DotExpr:
			call, _ := n.X.(*syntax.CallExpr)
			if name := n.Name.Name; b.tallies[name] && !allowed[n] && (call == nil || !isName(call.Fn, bindOptions)) {
				err = b.file.mistake(n.Name.NamePos, "A rule can only add to the tally %s, with += or -=. To read or set it, track it as a number.", name)
			}
		}
		return err == nil
	})
	return err
}
