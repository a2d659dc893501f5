// Command site builds the sandbox for a browser, and serves it on loopback. Run it at the top of the checkout. It needs npm and xz.
//
//	go run ./tui/browser/site            # builds, and serves
//	go run ./tui/browser/site -o FOLDER  # only builds
package main

import (
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing/fstest"

	"github.com/ecs-sandbox/ecs-sandbox/ecs/userfile"
)

const (
	browserFolder = "tui/browser"
	modulesFolder = browserFolder + "/.modules"
)

func main() {
	folder := flag.String("o", "", "write the site to `FOLDER`, which must be new, and do not serve it")
	port := flag.Int("port", 8080, "serve on this port")
	version := flag.String("version", "", "the version that the page shows")
	flag.Parse()
	effort := smallest
	if *folder == "" {
		effort = quickest // On loopback, size costs nothing.
	}
	files, err := build(*version, effort)
	switch {
	case err != nil:
	case *folder != "":
		err = userfile.Create(*folder, files)
	default:
		err = serve(files, *port)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "site:", err)
		os.Exit(1)
	}
}

func serve(files map[string]string, port int) error {
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", port))
	if err != nil {
		return fmt.Errorf("%w. Choose another port with -port", err)
	}
	site := fstest.MapFS{}
	for name, content := range files {
		site[name] = &fstest.MapFile{Data: []byte(content)}
	}
	fmt.Printf("Open http://%s/ in a browser. Ctrl+C stops the server.\n", listener.Addr())
	return http.Serve(listener, http.FileServerFS(site))
}

// run returns what a program prints. Its errors go to the terminal.
func run(environment []string, program string, args ...string) (string, error) {
	command := exec.Command(program, args...)
	command.Env, command.Stderr = append(append(os.Environ(), "GOWORK=off"), environment...), os.Stderr
	output, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%s %s: %w", program, args[0], err)
	}
	return strings.TrimSpace(string(output)), nil
}
