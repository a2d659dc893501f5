package bundle

import "github.com/dop251/goja/ast"

// PowerExport is what a bundle asks the engine for, to get the function that stands for **.
// goja's own operator gives other digits on other processors.
const PowerExport = "**"

// redirectPower changes esbuild's helper, which it calls in place of ** and **=. The helper is
// "var __pow = Math.pow", which would refuse a BigInt.
func (p *Program) redirectPower(modules *ast.FunctionLiteral) {
	for _, declaration := range modules.DeclarationList {
		helper := declaration.List[0]
		name, _ := helper.Target.(*ast.Identifier)
		if name != nil && name.Name == "__pow" && p.sourceAt(name.Idx).File == "" {
			at := syntax(name.Idx)
			helper.Initializer = at.call(engineArgument, at.text(PowerExport))
		}
	}
}
