// Package odds works out chances by running the rules themselves, with dice that
// take every outcome in turn. It knows no rule set.
//
// [Answer] gives the risks of one command, for status. [Solver.Solve] takes a
// [Request] about a command or a plan, and returns a [Report], which is data:
// the render package draws it.
//
// Inside, a plan is compiled to nodes, and its casters are split into groups that
// cannot affect each other. For each group a walker leads a crowd, which is every
// situation that the plan can have reached with a whole-number weight for each,
// from line to line. Exact work multiplies the weights by each outcome's chance;
// a simulation deals runs out among the outcomes. Both find a command's outcomes
// in a graph, which runs a rule only for a state that it has not met before.
package odds
