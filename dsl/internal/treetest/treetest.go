// Package treetest lets tests compare syntax trees by what they say, whatever their layout.
package treetest

import (
	"fmt"
	"math/big"
	"reflect"
	"strings"

	"github.com/regola/regola/dsl/source"
	"github.com/regola/regola/dsl/syntax"
)

// Shape spells out a node, or a slice of them, without its positions and its round brackets.
func Shape[T any](node T) string {
	var out strings.Builder
	write(&out, reflect.ValueOf(node))
	return out.String()
}

func write(out *strings.Builder, v reflect.Value) {
	if !v.IsValid() {
		out.WriteString("nil")
		return
	}
	switch node := v.Interface().(type) {
	case *big.Rat:
		out.WriteString(node.RatString())
		return
	case *syntax.Paren:
		write(out, reflect.ValueOf(node.X))
		return
	}
	switch v.Kind() {
	case reflect.Pointer, reflect.Interface:
		write(out, v.Elem())
	case reflect.Slice:
		out.WriteString("[")
		for i := range v.Len() {
			write(out, v.Index(i))
			out.WriteString(",")
		}
		out.WriteString("]")
	case reflect.Struct:
		out.WriteString(v.Type().Name() + "{")
		for field, value := range v.Fields() {
			if field.IsExported() && !isPosition(field.Type) && !value.IsZero() {
				out.WriteString(field.Name + ":")
				write(out, value)
				out.WriteString(" ")
			}
		}
		out.WriteString("}")
	default:
		fmt.Fprintf(out, "%#v", v.Interface())
	}
}

func isPosition(t reflect.Type) bool {
	return t == reflect.TypeFor[source.Span]() || t == reflect.TypeFor[syntax.Extent]()
}
