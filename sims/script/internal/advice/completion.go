package advice

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/sims/script/reference"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/tokens"
)

// A Completion is a name that can be written at some place.
type Completion struct {
	Name string
	// Signature is the line that declares it, and Doc the comment above that.
	Signature, Doc string
	// Import, if the script needs one for it, is the text to insert at the offset ImportAt.
	Import   string
	ImportAt int
}

// Complete returns the names that could finish the word before an offset in a script, and where that
// word begins. read returns the text of another file, or "". Paths have forward slashes.
func Complete(file, text string, offset int, read func(path string) string, engine []reference.Entry) (from int, offers []Completion) {
	from = len(strings.TrimRightFunc(text[:offset], tokens.IsNameChar))
	// Code that is being typed has its brackets open, and all after it would be read wrongly. So the
	// names near the cursor come from the text up to there, with a stand-in for the word and the brackets closed.
	typed := text[:from] + "_"
	for _, open := range slices.Backward(tokens.OpenBrackets(text[:from])) {
		typed += closers[open.Text]
	}
	s := Read(withImports(map[string]string{}, file, text, read), engine, func(string) bool { return false })
	whole, near := s.file(file), newFile(s, file, typed)
	at := slices.IndexFunc(near.tokens, func(t tokens.Token) bool { return t.Offset == from && t.Kind == tokens.Name })
	if whole == nil || at < 0 { // The cursor is in a comment, a text or a number.
		return from, nil
	}
	return from, fitting(near.offersAt(at, whole), text[from:offset])
}

// fitting returns the offers that begin with a word, each name once. If there are none, it tries again and ignores letter case.
func fitting(offers []Completion, word string) (fits []Completion) {
	for _, fold := range []func(string) string{strings.Clone, strings.ToLower} {
		for _, offer := range offers {
			if strings.HasPrefix(fold(offer.Name), fold(word)) && !slices.ContainsFunc(fits, func(c Completion) bool { return c.Name == offer.Name }) {
				fits = append(fits, offer)
			}
		}
		if len(fits) > 0 {
			break
		}
	}
	return fits
}

// withImports adds a file to some sources, and then all that it imports.
func withImports(sources map[string]string, file, text string, read func(string) string) map[string]string {
	const maxFiles = 100
	sources[file] = text
	var previous tokens.Token
	for _, token := range tokens.Split(text) {
		if module := unquoted(token.Text); (previous.Text == "from" || previous.Text == "import") && strings.HasPrefix(module, ".") {
			for _, ending := range []string{".ts", ".js"} {
				other := withoutEnding(path.Join(path.Dir(file), module)) + ending
				if _, known := sources[other]; known || len(sources) >= maxFiles {
					continue
				}
				if source := read(other); source != "" {
					withImports(sources, other, source, read)
				}
			}
		}
		previous = token
	}
	return sources
}

// offersAt returns what can stand at a token. whole is the file with what follows the cursor.
func (f *file) offersAt(at int, whole *file) (offers []Completion) {
	if f.isMember(at) {
		return f.shapeOf(at-2, 0).completions()
	}
	if open := f.parents[at]; f.isObject(open) && f.is(at-1, "{", ",") && len(f.shapeOfData(open)) > 0 {
		return f.shapeOfData(open).completions()
	}
	for _, name := range f.namesInSight(at) {
		if d := f.lookUp(name, at); d.at != at {
			offers = append(offers, f.describe(d))
		}
	}
	for _, name := range whole.namesInSight(len(whole.tokens) - 1) {
		if d := whole.lookUp(name, len(whole.tokens)-1); whole.token(d.at).Offset != f.token(at).Offset {
			offers = append(offers, whole.describe(d))
		}
	}
	isInImport := f.is(f.parents[at]-1, "import")
	for _, name := range whole.importable() {
		module := whole.moduleWith(name)
		offer := whole.describe(&declaration{name: name, module: module})
		if !isInImport {
			offer.ImportAt, offer.Import = whole.newImport(name, module)
		}
		offers = append(offers, offer)
	}
	return append(offers, Completion{Name: "console"}, Completion{Name: "Math"})
}

func (f *file) describe(d *declaration) Completion {
	if entry, ok := f.script.engineValue(d.name); ok && d.module == engineModule {
		return Completion{Name: d.name, Signature: entry.Signature, Doc: entry.Doc}
	}
	if other := f.imported(d.module); other != nil && other.export(d.name) != nil {
		f, d = other, other.export(d.name)
	} else if d.module != "" {
		return Completion{Name: d.name}
	}
	first := f.lineStart(d.at)
	line, _, _ := strings.Cut(f.text[f.token(first).Offset:], "\n")
	offer := Completion{Name: d.name, Signature: strings.TrimSuffix(strings.TrimPrefix(strings.TrimSpace(line), "export "), " {")}
	if comment := f.comments[first-1]; strings.HasPrefix(comment.Text, "/**") {
		offer.Doc = strings.Join(strings.Fields(strings.Trim(comment.Text, "/*")), " ")
	}
	return offer
}

// newImport returns what to insert, and where, so that the file imports a name.
func (f *file) newImport(name, module string) (offset int, text string) {
	list := f.importFrom(module)
	if list == none {
		return 0, fmt.Sprintf("import { %s } from '%s';\n", name, module)
	}
	names := f.items(list)
	if later := slices.IndexFunc(names, func(item span) bool { return f.word(item.from) > name }); later >= 0 {
		return f.token(names[later].from).Offset, name + ", "
	}
	if len(names) == 0 {
		return f.token(list).End(), " " + name + " "
	}
	return f.token(names[len(names)-1].to - 1).End(), ", " + name
}
