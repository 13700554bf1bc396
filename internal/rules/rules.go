// Package rules lists the built-in rule sets. A new one is a folder beside
// these, and a line here.
package rules

import (
	"github.com/spelltoll/spelltoll/internal/engine"
	"github.com/spelltoll/spelltoll/internal/rules/amber"
	"github.com/spelltoll/spelltoll/internal/rules/faserip"
	"github.com/spelltoll/spelltoll/internal/rules/osr"
	"github.com/spelltoll/spelltoll/internal/rules/palladium"
)

// BuiltIn lists the rule sets in the order that people are shown them.
var BuiltIn = []*engine.RuleSet{
	palladium.Rules,
	osr.Rules,
	amber.Rules,
	faserip.Rules,
}
