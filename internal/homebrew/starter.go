package homebrew

import _ "embed" // for the starter

// Starter is a small, commented rules file that runs as it is.
//
//go:embed starter.star
var Starter string
