package expression

import (
	"slices"
	"strconv"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
)

// A chain is a start and the fields that follow it.
type chain struct {
	start start
	// places holds where the start and each field stand in the source.
	places []file.Location
	// optional is set by "?.", and turns an absent value into null.
	optional bool
	// mayBeGone is set on the argument of alive, where the name of no entity gives null.
	mayBeGone bool
	// shortcut may be nil.
	shortcut *shortcut
}

type start uint8

const (
	fromName     start = iota // Player
	fromEntity                // entity("Health Bar")
	fromResource              // resource("local:walk")
	fromVariable              // variable("laps")
	fromValue                 // any other expression
)

// The functions that the rewriter puts in. Nobody can type their names.
const (
	hidden      = "·"
	followChain = hidden + "follow"
	countTables = hidden + "count"
	remainder   = hidden + "remainder"
	spendStep   = hidden + "spend"
)

// A rewriter visits the syntax tree from the leaves up.
type rewriter struct {
	*Expression
	// arguments holds the start and the fields of each chain that has fields.
	arguments map[*chain][]ast.Node
	wrong     *Error
}

func (r *rewriter) Visit(node *ast.Node) {
	switch n := (*node).(type) {
	case *ast.IdentifierNode:
		at := n.Location()
		r.readsWorld = true
		ast.Patch(node, r.begin(fromName, &ast.StringNode{Value: string(r.source[at.From:at.To])}, at))
	case *ast.MemberNode:
		ast.Patch(node, r.extend(n))
	case *ast.ChainNode:
		*node = n.Node
	case *ast.CallNode:
		ast.Patch(node, r.resolveCall(n))
	case *ast.BuiltinNode:
		if n.Name == "count" && len(n.Arguments) == 1 {
			if name, bare := r.bareName(n.Arguments[0]); bare {
				ast.Patch(&n.Arguments[0], &ast.StringNode{Value: name})
			}
			if _, isText := n.Arguments[0].(*ast.StringNode); isText {
				r.readsWorld = true
				*node = call(countTables, n.Arguments...)
				(*node).SetLocation(n.Arguments[0].Location())
			}
		}
	case *ast.BinaryNode:
		// All numbers of a world are floats, and expr's own % takes only integers.
		if n.Operator == "%" {
			ast.Patch(node, call(remainder, n.Left, n.Right))
		}
	case *ast.PredicateNode:
		n.Node = call(spendStep, n.Node)
	case *ast.VariableDeclaratorNode, *ast.SequenceNode:
		r.refuse(n.Location(), "write one expression, without let or a semicolon")
	}
}

func (r *rewriter) refuse(at file.Location, text string) {
	if r.wrong == nil {
		r.wrong = wrongAt(at, text)
	}
}

func call(function string, arguments ...ast.Node) *ast.CallNode {
	return &ast.CallNode{Callee: &ast.IdentifierNode{Value: function}, Arguments: arguments}
}

func (r *rewriter) begin(start start, first ast.Node, at file.Location) *ast.CallNode {
	r.chains = append(r.chains, &chain{start: start, places: []file.Location{at}})
	return call(followChain, &ast.IntegerNode{Value: len(r.chains) - 1}, first)
}

// chainOf returns the chain that a node follows, if it does.
func (r *rewriter) chainOf(node ast.Node) *chain {
	if n, ok := node.(*ast.CallNode); ok {
		if callee, ok := n.Callee.(*ast.IdentifierNode); ok && callee.Value == followChain {
			return r.chains[n.Arguments[0].(*ast.IntegerNode).Value]
		}
	}
	return nil
}

func (r *rewriter) extend(member *ast.MemberNode) ast.Node {
	owner := member.Node
	if r.chainOf(owner) == nil {
		owner = r.begin(fromValue, owner, owner.Location())
	}
	c, follow := r.chainOf(owner), owner.(*ast.CallNode)
	c.places, c.optional = append(c.places, member.Property.Location()), c.optional || member.Optional
	follow.Arguments = append(follow.Arguments, member.Property)
	r.arguments[c] = follow.Arguments[1:]
	return follow
}

func (r *rewriter) bareName(node ast.Node) (string, bool) {
	if c := r.chainOf(node); c == nil || c.start != fromName || len(c.places) > 1 {
		return "", false
	}
	return node.(*ast.CallNode).Arguments[1].(*ast.StringNode).Value, true
}

func (r *rewriter) resolveCall(n *ast.CallNode) ast.Node {
	name, bare := r.bareName(n.Callee)
	wanted, known := ownFunctions[name]
	switch {
	case !bare:
		r.refuse(n.Location(), "values have fields, but no methods to call")
	case !known:
		r.refuse(n.Location(), "there is no function "+strconv.Quote(name)+"."+english.Suggest(name, Functions()))
	case len(n.Arguments) != wanted.arguments:
		r.refuse(n.Location(), "call it like this: "+wanted.example)
	case name == "entity":
		return r.begin(fromEntity, n.Arguments[0], n.Arguments[0].Location())
	case name == "alive" && r.chainOf(n.Arguments[0]) != nil:
		r.chainOf(n.Arguments[0]).mayBeGone = true
	case name == "variable":
		return r.begin(fromVariable, n.Arguments[0], n.Arguments[0].Location())
	case name == "resource":
		return r.begin(fromResource, n.Arguments[0], n.Arguments[0].Location())
	}
	return call(name, slices.Clone(n.Arguments)...)
}
