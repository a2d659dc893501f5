package host

import (
	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/portable"
)

// portableMath has the functions of one number whose last digit could depend on the processor.
// Sines and their inverses stay Go's: those are the same on every chip, and stored runs rely on them.
var portableMath = map[string]func(float64) float64{
	"exp": portable.Exp, "expm1": portable.Expm1, "cbrt": portable.Cbrt,
	"log": portable.Log, "log1p": portable.Log1p, "log2": portable.Log2, "log10": portable.Log10,
	"sinh": portable.Sinh, "cosh": portable.Cosh, "tanh": portable.Tanh,
	"asinh": portable.Asinh, "acosh": portable.Acosh, "atanh": portable.Atanh,
}

// installMath replaces goja's functions, so that a shared run plays the same everywhere.
func (js *interpreter) installMath() {
	math := js.vm.Get("Math").ToObject(js.vm)
	for name, function := range portableMath {
		js.replace(math, name, func(call goja.FunctionCall) goja.Value {
			return js.vm.ToValue(function(call.Argument(0).ToFloat()))
		})
	}
	js.replace(math, "pow", js.pow)
	js.replace(math, "hypot", func(call goja.FunctionCall) goja.Value {
		sides := make([]float64, 0, 3)
		for _, side := range call.Arguments {
			sides = append(sides, side.ToFloat())
		}
		return js.vm.ToValue(portable.Hypot(sides...))
	})
}

func (js *interpreter) pow(call goja.FunctionCall) goja.Value {
	return js.vm.ToValue(portable.Pow(call.Argument(0).ToFloat(), call.Argument(1).ToFloat()))
}

// anyPower is ** for operands that may not be numbers. A minus converts its operand as ** does.
// It is not in the prelude, where the bundler would replace the operator.
var anyPower = goja.MustCompile("**", `(pow, x, y) => {
	x = -(-x), y = -(-y);
	return typeof x === 'bigint' || typeof y === 'bigint' ? x ** y : pow(x, y);
}`, true)

// powerOperator returns the function that a bundle calls in place of **.
func (js *interpreter) powerOperator() goja.Value {
	ofAnything, _ := goja.AssertFunction(must(js.vm.RunProgram(anyPower)))
	return js.vm.ToValue(func(call goja.FunctionCall) goja.Value {
		x, y := call.Argument(0), call.Argument(1)
		if goja.IsNumber(x) && goja.IsNumber(y) {
			return js.pow(call)
		}
		return must(ofAnything(goja.Undefined(), js.vm.ToValue(js.pow), x, y))
	})
}
