package bundle

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/ecs-sandbox/ecs-sandbox/sims/script/internal/folder"
)

const tsconfigName = "tsconfig.json"

// A tsconfig holds the settings of tsconfig.json that change what a program means.
// The file becomes part of the project only once such a setting takes effect, so that
// editing its other settings leaves recordings valid.
type tsconfig struct {
	language languageOptions
	paths    map[string][]string
	// baseURL and pathsFolder are relative to the project. pathsFolder has the file that set paths.
	baseURL, pathsFolder string
	// read lists tsconfig.json and the files that it extends.
	read []string
}

// languageOptions are the settings that esbuild applies itself.
type languageOptions struct {
	Target                  string `json:"target,omitempty"`
	UseDefineForClassFields *bool  `json:"useDefineForClassFields,omitempty"`
	ExperimentalDecorators  bool   `json:"experimentalDecorators"`
	VerbatimModuleSyntax    bool   `json:"verbatimModuleSyntax"`
	PreserveValueImports    bool   `json:"preserveValueImports"`
	ImportsNotUsedAsValues  string `json:"importsNotUsedAsValues,omitempty"`
}

func (o languageOptions) forESBuild() string {
	text, _ := json.Marshal(o) // Texts and flags cannot fail.
	return fmt.Sprintf(`{"compilerOptions": %s}`, text)
}

// Each pattern matches strings first, so that nothing inside one is touched.
var (
	comments       = regexp.MustCompile(`("(?:[^"\\]|\\.)*")|//.*|/\*(?s:.*?)\*/`)
	trailingCommas = regexp.MustCompile(`("(?:[^"\\]|\\.)*")|,(\s*[\]}])`)
)

func readTSConfig(files *folder.Copy) (config tsconfig, err error) {
	if files.Exists(tsconfigName) {
		err = config.apply(files, tsconfigName)
	}
	return config, err
}

// apply lays a file's settings over those of the files that it extends.
func (c *tsconfig) apply(files *folder.Copy, name string) error {
	c.read = append(c.read, name)
	text, err := files.Preview(name)
	if err != nil {
		return err
	}
	text = trailingCommas.ReplaceAllString(comments.ReplaceAllString(text, "$1"), "$1$2")
	decode := func(into any) error {
		if err := json.Unmarshal([]byte(cmp.Or(strings.TrimSpace(text), "{}")), into); err != nil {
			return fmt.Errorf("%s cannot be read (%w). Run tsc to find the mistake", name, err)
		}
		return nil
	}
	var file struct {
		Extends         oneOrMany
		CompilerOptions struct {
			BaseURL string
			Paths   map[string][]string
		}
	}
	if err := decode(&file); err != nil {
		return err
	}
	dir := path.Dir(name)
	for _, written := range file.Extends {
		if base := findBase(files, dir, written); base != "" && !slices.Contains(c.read, base) {
			if err := c.apply(files, base); err != nil {
				return err
			}
		}
	}
	if baseURL := file.CompilerOptions.BaseURL; baseURL != "" {
		c.baseURL = path.Join(dir, baseURL)
	}
	if paths := file.CompilerOptions.Paths; paths != nil {
		c.paths, c.pathsFolder = paths, dir
	}
	return decode(&struct{ CompilerOptions *languageOptions }{&c.language})
}

// oneOrMany is a list of texts, which JSON may also give as a single text.
type oneOrMany []string

func (list *oneOrMany) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		data = fmt.Appendf(nil, "[%s]", data)
	}
	return json.Unmarshal(data, (*[]string)(list))
}

// findBase returns the file that "extends" names, or "" if the project does not have it.
func findBase(files *folder.Copy, dir, written string) string {
	if !strings.HasPrefix(written, ".") {
		dir = packagesFolder
	}
	wanted := path.Join(dir, written)
	for _, file := range []string{wanted, wanted + ".json", path.Join(wanted, tsconfigName)} {
		if fs.ValidPath(file) && files.Exists(file) {
			return file
		}
	}
	return ""
}

// takeEffect makes the settings' files part of the project.
func (c tsconfig) takeEffect(files *folder.Copy) error {
	for _, name := range c.read {
		if _, err := files.Text(name); err != nil {
			return err
		}
	}
	return nil
}

// aliases returns the paths in the project that an import such as "@game/ship" may
// stand for. As in TypeScript, the pattern with the longest text before its * wins.
func (c tsconfig) aliases(written string) (paths []string) {
	targets, exact := c.paths[written]
	matched, longest := "", -1
	for pattern, candidates := range c.paths {
		prefix, suffix, wild := strings.Cut(pattern, "*")
		rest, hasPrefix := strings.CutPrefix(written, prefix)
		middle, hasSuffix := strings.CutSuffix(rest, suffix)
		// The suffix settles a tie, so that the order of the map does not matter.
		rank := len(prefix)*len(written) + len(suffix)
		if !exact && wild && hasPrefix && hasSuffix && rank > longest {
			targets, matched, longest = candidates, middle, rank
		}
	}
	for _, target := range targets {
		paths = append(paths, path.Join(cmp.Or(c.baseURL, c.pathsFolder), strings.Replace(target, "*", matched, 1)))
	}
	if c.baseURL != "" {
		paths = append(paths, path.Join(c.baseURL, written))
	}
	return paths
}
