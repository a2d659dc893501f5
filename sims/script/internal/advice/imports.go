package advice

import (
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/english"
	"github.com/ecs-sandbox/ecs-sandbox/sims/script/reference"
)

// The rules in this file know where a name can be imported from.

const engineModule = "esengine"

// engineValue returns the export of esengine that has a name, and is more than a type.
func (s *Script) engineValue(name string) (reference.Entry, bool) {
	i := slices.IndexFunc(s.engine, func(e reference.Entry) bool { return e.Name == name && e.Owner == "" && !e.IsType })
	if i < 0 {
		return reference.Entry{}, false
	}
	return s.engine[i], true
}

func (s *Script) membersOf(owner string) []string { return reference.Members(s.engine, owner) }

// moduleWith returns the path to write in an import of a name, or "" if no file exports it.
func (f *file) moduleWith(name string) string {
	for _, other := range f.script.files {
		if other != f && other.export(name) != nil {
			relative, _ := filepath.Rel(path.Dir(f.path), withoutEnding(other.path)) // Both begin at the project's folder.
			return strings.Replace("./"+filepath.ToSlash(relative), "./../", "../", 1)
		}
	}
	if _, ok := f.script.engineValue(name); ok {
		return engineModule
	}
	return ""
}

// importable returns every name that the file could import.
func (f *file) importable() []string {
	names := reference.Values(f.script.engine)
	for _, other := range f.script.files {
		for name := range other.declarations {
			if other != f && other.export(name) != nil {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return names
}

// importAdvice says how to import a name. If the file lacks others from the same module, it names those too.
func (f *file) importAdvice(name, module string) string {
	missing := []string{name}
	for at, token := range f.tokens {
		isFree := f.isName(at) && f.meanings[at] == nil && !f.isMember(at) && !f.is(at+1, ":") && !f.is(at-1, ":", "<")
		if isFree && !slices.Contains(missing, token.Text) && (isCapital(token.Text) || f.is(at+1, "(")) && f.moduleWith(token.Text) == module {
			missing = append(missing, token.Text)
		}
	}
	slices.Sort(missing)
	if list := f.importFrom(module); list != none {
		return fmt.Sprintf("Add %s to the import from '%s' on line %d", english.List(missing), module, f.token(list).Line)
	}
	return fmt.Sprintf("Write at the top: import { %s } from '%s';", strings.Join(missing, ", "), module)
}

// importFrom returns the brace of the file's import from a module, or none.
func (f *file) importFrom(module string) int {
	for at := range f.tokens {
		if f.matches(at, "import {…} from TEXT") && withoutEnding(unquoted(f.word(f.after(at+1)+1))) == module {
			return at + 1
		}
	}
	return none
}

func wrongImportPath(s site) *Slip {
	if s.at != s.blamed {
		return nil
	}
	written := unquoted(s.word(s.at))
	if written != engineModule && english.Nearest(withoutEnding(path.Base(written)), []string{engineModule}) != "" {
		return s.slip(s.at, "the engine's module is called '%s', with nothing before it. Write from '%[1]s'", engineModule)
	}
	if !strings.HasPrefix(written, ".") && s.script.exists(path.Join(path.Dir(s.path), withoutEnding(written)+".ts")) {
		return s.slip(s.at, "the path of a file of your own begins with ./ so write './%s'", withoutEnding(written))
	}
	return nil
}

var noMatchingExport = regexp.MustCompile(`^No matching export in "(.*)" for import`)

func notExported(s site) *Slip {
	d := s.meanings[s.at]
	if s.at != s.blamed || d == nil || d.keyword != "import" {
		return nil
	}
	other, home := s.imported(d.module), s.moduleWith(d.name)
	switch {
	case s.is(s.at-1, "import") && home != "":
		return s.slip(s.at, "a name to import goes in braces. Write import { %s } from '%s';", d.name, home)
	case s.is(s.at-1, "import"):
		return s.slip(s.at, "import each name that you need, in braces: import { … } from '%s';", d.module)
	case home != "" && home != d.module:
		return s.slip(s.at, "%s does not come from '%s'. Import it from '%s'", d.name, d.module, home)
	case other == nil || !noMatchingExport.MatchString(s.message):
		return nil
	case other.lookUp(d.name, len(other.tokens)-1) != nil:
		return s.slip(s.at, "%s does not export %s. To use it here, write export before its declaration there", other.path, d.name)
	}
	exports := slices.DeleteFunc(other.namesInSight(len(other.tokens)-1), func(name string) bool { return other.export(name) == nil })
	return s.slip(s.at, "%s exports no %s.%s", other.path, d.name, english.Suggest(d.name, exports))
}
