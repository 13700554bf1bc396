package web

import (
	"bytes"
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/a-h/templ"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/spelltoll/spelltoll/docs"
)

// firstPage is where the manual opens.
const firstPage = "table.md"

// chapter is one page of the manual.
type chapter struct{ file, title string }

var chapters = sync.OnceValue(func() (list []chapter) {
	_ = fs.WalkDir(docs.Pages, ".", func(file string, _ fs.DirEntry, _ error) error { // embedded files always read
		if path.Ext(file) == ".md" {
			source, _ := docs.Pages.ReadFile(file)
			heading, _, _ := strings.Cut(string(source), "\n")
			list = append(list, chapter{file, strings.ReplaceAll(strings.TrimLeft(heading, "# "), "`", "")})
		}
		return nil
	})
	// What a table needs comes first, and what a contributor needs last.
	ranks := map[string]int{firstPage: -2, "rules": -1, "architecture.md": 1, "contributing.md": 1}
	rank := func(c chapter) int { return ranks[strings.Split(c.file, "/")[0]] }
	slices.SortStableFunc(list, func(a, b chapter) int { return cmp.Compare(rank(a), rank(b)) })
	return list
})

// markdown aligns cells by attribute, since pages may have no inline styles.
var markdown = sync.OnceValue(func() goldmark.Markdown {
	return goldmark.New(
		goldmark.WithExtensions(extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute))),
		goldmark.WithParserOptions(parser.WithAutoHeadingID()),
	)
})

// prose renders a page of the manual. A link that leads nowhere offline is left as its words.
func prose(file string, source []byte) (templ.Component, error) {
	document := markdown().Parser().Parse(text.NewReader(source))
	var dead []ast.Node
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // the walker never fails
		if link, ok := node.(*ast.Link); ok && entering && !inManual(file, string(link.Destination)) {
			dead = append(dead, link)
		} else if node.Kind() == east.KindTable {
			node.SetAttributeString("tabindex", "0")
		}
		return ast.WalkContinue, nil
	})
	for _, link := range dead {
		for link.HasChildren() {
			link.Parent().InsertBefore(link.Parent(), link, link.FirstChild())
		}
		link.Parent().RemoveChild(link.Parent(), link)
	}
	var html bytes.Buffer
	if err := markdown().Renderer().Render(&html, source, document); err != nil {
		return nil, err
	}
	// What scrolls must be reachable by keyboard, and goldmark writes no attributes on code blocks.
	return templ.Raw(strings.ReplaceAll(html.String(), "<pre>", `<pre tabindex="0">`)), nil
}

// inManual reports whether a link on a page leads to the manual or to the web.
func inManual(page, link string) bool {
	file, _, _ := strings.Cut(link, "#")
	if file == "" || strings.Contains(file, "://") {
		return true
	}
	info, err := fs.Stat(docs.Pages, path.Join(path.Dir(page), file))
	return err == nil && !info.IsDir()
}
