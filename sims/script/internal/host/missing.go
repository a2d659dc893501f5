package host

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/dop251/goja"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/ecs/trace"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/bundle"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/mirror"
)

// JavaScript gives undefined for a field that is not there, so a misspelt name goes
// unnoticed. A prototype is asked only for the fields that an object lacks, so one
// that watches for them costs a correct program nothing.

// newFieldWatcher returns the prototype that warns of a read of a missing field, and of a write to a misspelt one.
func (w *warnings) newFieldWatcher() *goja.Object {
	return w.js.watcher(&goja.ProxyTrapConfig{
		Get: func(base *goja.Object, name string, receiver goja.Value) goja.Value {
			inherited := base.Get(name)
			if object := mirror.Bare(receiver); inherited == nil && object != nil {
				w.missingField(nil, name, object.GetOwnPropertyNames)
			}
			return inherited
		},
		Set: func(_ *goja.Object, name string, v, receiver goja.Value) bool {
			if object := mirror.Bare(receiver); object != nil && w.turn.running && w.first(warning{about: "new field", frame: w.js.frame()}) {
				w.newField(name, object.GetOwnPropertyNames())
			}
			return w.js.addField(receiver, name, v)
		},
	})
}

// newField warns if the name of a field that a script adds is nearly that of another. Short names, such as vx and vy, often are.
func (w *warnings) newField(name string, fields []string) {
	const minLength = 4
	near, at := english.Nearest(name, fields), w.js.here()
	if _, named := findRead(w.js.program, at, name); named && near != "" && (len(name) >= minLength || strings.EqualFold(name, near)) {
		w.slip(trace.MissingField, at, fmt.Sprintf("this adds a new field %q, and leaves the others as they are. Did you mean %q?", name, near))
	}
}

// addField does what an assignment would have done without a watcher.
func (js *interpreter) addField(receiver goja.Value, name string, v goja.Value) bool {
	return receiver.ToObject(js.vm).DefineDataProperty(name, v, goja.FLAG_TRUE, goja.FLAG_TRUE, goja.FLAG_TRUE) == nil
}

// watcher returns an empty object with traps, to serve as a prototype.
func (js *interpreter) watcher(traps *goja.ProxyTrapConfig) *goja.Object {
	return js.vm.ToValue(js.vm.NewProxy(js.vm.NewObject(), traps)).ToObject(js.vm)
}

// missingField warns of a read of a field that is not among those listed, unless the
// source shows that the script expects that. builtin is nil for an object of the script's own.
func (w *warnings) missingField(builtin *layout, name string, list func() []string) {
	frame := w.js.frame()
	// Each place is checked only once. The key misspelt remembers that it got a warning.
	misspelt := warning{frame: frame}
	if !w.turn.running || !w.first(warning{code: trace.MissingField, frame: frame}) {
		w.turn.readMissingField = w.turn.readMissingField || w.warned[misspelt]
		return
	}
	at := w.js.program.Locate([]goja.StackFrame{frame})
	read, ok := findRead(w.js.program, at, name)
	fields := list()
	switch {
	case !ok || len(fields) == 0 || w.js.objectPrototype.Get(name) != nil:
		return
	case builtin == nil && w.js.program.Assigns(name):
		return // the script adds this field itself
	case read.tested && english.SuggestNear(name, fields) == "":
		return
	}
	w.turn.readMissingField, w.warned[misspelt] = true, true
	owner, advice := cmp.Or(read.object, "this object"), english.Suggest(name, fields)
	if builtin != nil {
		owner, advice = builtin.path, builtin.advice(name)
	}
	if w.once(nil, owner+"."+name) {
		w.slip(trace.MissingField, at, fmt.Sprintf("%s has no field %q, so reading it gives undefined.%s", owner, name, advice))
	}
}

// A fieldRead is what the source says about the read of a field.
type fieldRead struct {
	// object is the expression before the dot, if it is a simple one.
	object string
	// tested is set if the script asks whether there is a value, as in `a.b ?? 0`.
	tested bool
}

var (
	objectBefore = regexp.MustCompile(`([\pL_$][\pL\d_$.]*)?[?!]?\.\s*$`)
	testBefore   = regexp.MustCompile(`(!|typeof )\s*$`)
	testAfter    = regexp.MustCompile(`^\s*(\?|\|\||&&|[=!]==?\s*(undefined|null))`)
	ifBefore     = regexp.MustCompile(`(if\s*\(|&&|\|\|)\s*$`)
)

// findRead reports whether the source names the field at that place. A computed key,
// as in counts[word], is no slip.
func findRead(program *bundle.Program, at trace.Source, name string) (read fieldRead, ok bool) {
	before, after := program.Line(at)
	match := objectBefore.FindStringSubmatch(before)
	rest, named := strings.CutPrefix(after, name)
	if match == nil || !named {
		pattern := regexp.MustCompile(`[{,]\s*` + regexp.QuoteMeta(name) + `\s*([,:][^{};]*)?\}[^;{(]*(=[^>]|\bof\b)`)
		return fieldRead{}, pattern.MatchString(before + after)
	}
	start := strings.TrimSuffix(before, match[0])
	isCondition := ifBefore.MatchString(start) && strings.HasPrefix(strings.TrimSpace(rest), ")")
	return fieldRead{object: match[1], tested: isCondition || testBefore.MatchString(start) || testAfter.MatchString(rest)}, true
}

// newHandleWatcher returns the prototype of what ResMut gives. It warns when a script
// uses that handle as if it were the value. A write still changes the handle, as it would without the watcher.
func (w *warnings) newHandleWatcher(d *definition) *goja.Object {
	warn := func(name string) {
		if w.once(d, trace.WriteToHandle) {
			w.slip(trace.WriteToHandle, w.js.here(), fmt.Sprintf(
				"this parameter is only a handle for %[2]s, so .%[1]s neither reads nor changes %[2]s. Write .get().%[1]s, or call .set(value)", name, d.name))
		}
	}
	return w.js.watcher(&goja.ProxyTrapConfig{
		Get: func(base *goja.Object, name string, _ goja.Value) goja.Value {
			inherited := base.Get(name)
			if inherited == nil && w.turn.running && !w.warned[warning{system: w.turn.system, definition: d, about: trace.WriteToHandle}] {
				if _, named := findRead(w.js.program, w.js.here(), name); named {
					w.turn.readMissingField = true
					warn(name)
				}
			}
			return inherited
		},
		Set: func(_ *goja.Object, name string, v, receiver goja.Value) bool {
			warn(name)
			return w.js.addField(receiver, name, v)
		},
	})
}
