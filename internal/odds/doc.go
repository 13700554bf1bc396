// Package odds works out chances by running the rules themselves, with dice that
// take every outcome in turn. It knows no rule set.
package odds
