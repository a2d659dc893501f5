package bundle

import (
	"encoding/json"
	"fmt"
	"path"
	"regexp"
	"strings"
)

const tsconfigName = "tsconfig.json"

// A tsconfig holds the settings of tsconfig.json that change what a program means.
// The file becomes part of the project only once such a setting takes effect, so that
// editing its other settings leaves recordings valid.
type tsconfig struct {
	CompilerOptions struct {
		BaseURL                string
		Paths                  map[string][]string
		ExperimentalDecorators bool
	}
	// err is reported only to a program that depends on the settings.
	err error
}

// Each pattern matches strings first, so that nothing inside one is touched.
var (
	comments       = regexp.MustCompile(`("(?:[^"\\]|\\.)*")|//.*|/\*(?s:.*?)\*/`)
	trailingCommas = regexp.MustCompile(`("(?:[^"\\]|\\.)*")|,(\s*[\]}])`)
)

func readTSConfig(files Files) (config tsconfig) {
	if !files.Exists(tsconfigName) {
		return config
	}
	text, err := files.Preview(tsconfigName)
	if err == nil {
		text = trailingCommas.ReplaceAllString(comments.ReplaceAllString(text, "$1"), "$1$2")
		err = json.Unmarshal([]byte(text), &config)
	}
	if err != nil {
		return tsconfig{err: fmt.Errorf("%s cannot be read (%w), so its paths do not apply. Run tsc to find the mistake", tsconfigName, err)}
	}
	return config
}

// forESBuild returns the settings that esbuild applies itself.
func (c tsconfig) forESBuild() string {
	return fmt.Sprintf(`{"compilerOptions": {"experimentalDecorators": %t}}`, c.CompilerOptions.ExperimentalDecorators)
}

var decorator = regexp.MustCompile(`(?m)(?:^|[{};(,])\s*@[\pL_$]`)

// changesDecorators reports whether the settings give a source another meaning.
func (c tsconfig) changesDecorators(source string) bool {
	return c.CompilerOptions.ExperimentalDecorators && decorator.MatchString(source)
}

// aliases returns the paths in the project that an import such as "@game/ship" may
// stand for. As in TypeScript, the pattern with the longest text before its * wins.
func (c tsconfig) aliases(written string) (paths []string) {
	options := c.CompilerOptions
	targets, exact := options.Paths[written]
	matched, longest := "", -1
	for pattern, candidates := range options.Paths {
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
		paths = append(paths, path.Join(options.BaseURL, strings.Replace(target, "*", matched, 1)))
	}
	if options.BaseURL != "" {
		paths = append(paths, path.Join(options.BaseURL, written))
	}
	return paths
}
