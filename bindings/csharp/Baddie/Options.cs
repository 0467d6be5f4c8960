using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;

namespace Baddie
{
    /// <summary>
    /// The options of a call, as in <c>new Options { ["tile_size"] = 16 }</c>. A string of TOML converts to them too.
    /// </summary>
    public sealed class Options
    {
        // No option needs more, and a list that holds itself has no end.
        private const int Deepest = 8;

        private readonly Dictionary<string, object?> values = new Dictionary<string, object?>();
        private string? toml;

        /// <summary>A number, a bool, a string, a <see cref="Cell"/>, a list or more options. Null leaves it out.</summary>
        public object? this[string key]
        {
            get => values.TryGetValue(key, out var value) ? value : null;
            set => values[key] = value;
        }

        /// <summary>Takes them from TOML.</summary>
        public static implicit operator Options(string? toml) => new Options { toml = toml };

        /// <summary>Writes them as TOML.</summary>
        public override string ToString() => string.Concat(Pairs(0).Select(pair => pair + "\n")) + toml;

        private static string Quoted(string text) =>
            "\"" + string.Concat(text.Select(it => it < ' ' || it == '"' || it == '\\' || it == '\x7f' ? $"\\u{(int)it:x4}" : $"{it}")) + "\"";

        private static string Write(string key, object? value, int depth) => value switch
        {
            _ when depth > Deepest => throw new ArgumentException($"`{key}` is nested too deeply; check that it does not hold itself"),
            string text => Quoted(text),
            char tile => Quoted(tile.ToString()),
            bool isOn => isOn ? "true" : "false",
            Cell cell => $"[{cell}]",
            float or double => Real(Convert.ToDouble(value, CultureInfo.InvariantCulture)),
            sbyte or byte or short or ushort or int or uint or long or ulong or decimal => FormattableString.Invariant($"{value}"),
            Options { toml: null } table => "{ " + string.Join(", ", table.Pairs(depth)) + " }",
            IEnumerable list => "[" + string.Join(", ", list.Cast<object?>().Select(item => Write(key, item, depth + 1))) + "]",
            _ => throw new ArgumentException($"`{key}` holds {value?.GetType().Name ?? "null"}; use numbers, strings, lists and `new Options`"),
        };

        private static string Real(double number) =>
            number.ToString("R", CultureInfo.InvariantCulture).Replace("NaN", "nan").Replace("Infinity", "inf");

        private IEnumerable<string> Pairs(int depth) =>
            values.Where(pair => pair.Value != null).Select(pair => $"{Quoted(pair.Key)} = {Write(pair.Key, pair.Value, depth + 1)}");
    }
}
