package advice

import (
	"path"
	"slices"
	"strings"
)

// A declaration is where a name is given its meaning.
type declaration struct {
	name string
	at   int
	// keyword is const, let, var, function, class, enum or import. A parameter has none.
	keyword string
	scope   span
	// uses are the other tokens that refer to it.
	uses []int
	// module is the path in quotes that an imported name comes from.
	module     string
	isExported bool
	// parameter is set if it is a parameter of a system's function.
	parameter *parameter
}

func (f *file) findDeclarations() {
	f.declarations, f.meanings = map[string][]*declaration{}, map[int]*declaration{}
	for at := range f.tokens {
		like := declaration{keyword: f.word(at), isExported: f.is(at-1, "export")}
		switch {
		case f.isMember(at):
		case f.is(at, "const", "let", "var"):
			like.scope = f.scopeOf(at)
			for target := at; target == at || f.is(target, ","); target = f.expressionEnd(target + 1) {
				f.declare(target+1, like)
			}
		case f.is(at, "function", "class", "enum") && f.isName(at+1):
			like.scope = f.scopeOf(at)
			f.declare(at+1, like)
		case f.is(at, "import"):
			f.declareImports(at)
		default:
			if parameters, body, ok := f.functionAt(at); ok {
				for _, parameter := range parameters {
					f.declare(parameter.from, declaration{scope: span{at, body.to}})
				}
			}
		}
	}
	for at := range f.tokens {
		isKey := f.is(at-1, "{", ",") && f.is(at+1, ":") && f.is(f.parents[at], "{")
		if !f.isName(at) || f.isMember(at) || isKey || f.meanings[at] != nil {
			continue
		}
		if d := f.lookUp(f.word(at), at); d != nil {
			f.meanings[at], d.uses = d, append(d.uses, at)
		}
	}
}

// scopeOf returns where the names of a declaration can be used.
func (f *file) scopeOf(keyword int) span {
	switch open := f.parents[keyword]; {
	case open == none || f.is(keyword, "var"):
		return span{0, len(f.tokens)}
	case f.is(open-1, "for"):
		return span{open, f.statementEnd(open - 1)}
	default:
		return f.inside(open)
	}
}

// declare adds a name, or all those of a pattern such as [a, { b: c }].
func (f *file) declare(target int, like declaration) {
	switch {
	case f.is(target, "..."):
		f.declare(target+1, like)
	case f.isName(target):
		like.name, like.at = f.word(target), target
		f.declarations[like.name], f.meanings[target] = append(f.declarations[like.name], &like), &like
	case f.is(target, "[", "{"):
		for _, item := range f.items(target) {
			if f.is(item.from+1, ":") {
				item.from += 2
			}
			f.declare(item.from, like)
		}
	}
}

func (f *file) declareImports(keyword int) {
	from := keyword + 1
	for !f.is(from, "from", "", ";", "(", "import") {
		from = f.after(from)
	}
	if !f.is(from, "from") {
		return
	}
	for at := keyword + 1; at < from; at++ {
		if f.isName(at) && (at+1 == from || f.is(at+1, ",", "}")) {
			f.declare(at, declaration{keyword: "import", scope: span{0, len(f.tokens)}, module: unquoted(f.word(from + 1))})
		}
	}
}

// functionAt reads the function whose parameters begin at a token.
func (f *file) functionAt(at int) (parameters []span, body span, ok bool) {
	next := f.after(at)
	switch {
	case f.isName(at) && f.is(next, "=>") && !f.is(at-2, ")"):
		parameters = []span{{at, next}}
	case !f.is(at, "(") || f.is(at-1, "if", "for", "while", "switch"):
		return nil, span{}, false
	default:
		parameters = f.items(at)
		if f.is(next, ":") { // The type of the result follows.
			for next = f.after(next + 1); !f.is(next, "=>", "{", ";", ",", ")", "") && !f.beginsLine(next); {
				next = f.after(next)
			}
		}
	}
	switch {
	case f.is(next, "=>"):
		return parameters, span{next + 1, f.expressionEnd(next + 1)}, true
	case f.is(next, "{"):
		return parameters, span{next, f.after(next)}, true
	}
	return nil, span{}, false
}

// lookUp returns the innermost declaration of a name that is in sight at a token, or nil.
func (f *file) lookUp(name string, at int) (found *declaration) {
	for _, d := range f.declarations[name] {
		if d.scope.has(at) && (found == nil || d.scope.length() < found.scope.length()) {
			found = d
		}
	}
	return found
}

// namesInSight returns those that can be used at a token, in order.
func (f *file) namesInSight(at int) (names []string) {
	for name := range f.declarations {
		if f.lookUp(name, at) != nil {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// valueOf returns the first token of what a declaration sets its name to, or none.
func (f *file) valueOf(d *declaration) int {
	if d == nil || d.keyword == "" || !f.is(d.at+1, "=") {
		return none
	}
	return d.at + 2
}

// export returns the file's exported declaration of a name, or nil.
func (f *file) export(name string) *declaration {
	if i := slices.IndexFunc(f.declarations[name], func(d *declaration) bool { return d.isExported }); i >= 0 {
		return f.declarations[name][i]
	}
	return nil
}

// imported returns the file of the script that a path in an import leads to, or nil.
func (f *file) imported(module string) *file {
	wanted := withoutEnding(path.Join(path.Dir(f.path), module))
	for _, other := range f.script.files {
		if withoutEnding(other.path) == wanted {
			return other
		}
	}
	return nil
}

func withoutEnding(file string) string {
	return strings.TrimSuffix(strings.TrimSuffix(file, ".ts"), ".js")
}
