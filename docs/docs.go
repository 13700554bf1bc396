// Package docs is the manual. The program embeds it, so that the web page can show it offline.
package docs

import "embed"

// Pages holds the manual's pages, as Markdown, and their pictures.
//
//go:embed *.md */*.md images
var Pages embed.FS
