using System.Diagnostics;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text.RegularExpressions;
using static Baddie.Tests.Support;

namespace Baddie.Tests;

/// <summary>The package agrees with the header, and with Rust.</summary>
internal static class Package
{
    private const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic;
    private static readonly string HeaderPath = InProject("crates/baddie-c/include/baddie.h");
    private static readonly Type[] Types = typeof(Sim).Assembly.GetTypes();

    public static void EverySceneEndsOnItsPinnedHash()
    {
        var lines = File.ReadAllLines(InProject("crates/baddie-determinism/hashes.txt"));
        Expect(lines.Length > 0);
        foreach (var line in lines)
        {
            var words = line.Split(' ');
            using var sim = Sim.LoadScene(InProject($"scenes/{words[0].Replace("classic-", "classics/")}.toml"));
            for (var tick = 0; $"{tick}" != words[1]; tick++)
            {
                sim.Step();
            }
            Equal(line, $"{words[0]} {sim.GetInfo().Tick} {sim.GetInfo().Hash:x16}");
        }
    }

    public static void EveryCFunctionIsThere()
    {
        var methods = typeof(Sim).GetMethods().Select(method => method.Name);
        var functions = InHeader(@"\nbaddie_status baddie_(\w+)\(").Select(name => name.Replace("_", ""));
        Equal("free", string.Join(' ', functions.Except(methods, StringComparer.OrdinalIgnoreCase)));
    }

    public static void TheCCompilerAgreesWithEveryLayout()
    {
        var claims = new List<string>();
        foreach (var name in InHeader(@"typedef struct baddie_(\w+) \{"))
        {
            var type = Named($"Raw{name}") ?? Named(name)!;
            claims.Add($"sizeof(baddie_{name}) == {SizeOf(type)}");
            foreach (var field in type.GetFields(Any | BindingFlags.Instance))
            {
                claims.Add($"offsetof(baddie_{name}, {field.Name}) == {Marshal.OffsetOf(type, field.Name)}");
                claims.Add($"sizeof(((baddie_{name} *)0)->{field.Name}) == {SizeOf(field.FieldType)}");
            }
        }
        Expect(claims.Contains("offsetof(baddie_body, footing) == 20"));
        var start = new ProcessStartInfo("cc", ["-fsyntax-only", "-include", HeaderPath, "-xc", "-"]) { RedirectStandardInput = true };
        using var compiler = Process.Start(start)!;
        claims.ForEach(claim => compiler.StandardInput.WriteLine($"_Static_assert({claim}, \"{claim}\");"));
        compiler.StandardInput.Close();
        compiler.WaitForExit();
        Equal(0, compiler.ExitCode);
    }

    /// <summary>What IL2CPP needs: no call marshals a delegate, and C calls back only a marked static method.</summary>
    public static void TheOnlyCallbackIsStatic()
    {
        var methods = Types.SelectMany(type => type.GetMethods(Any | BindingFlags.Static)).ToList();
        var imported = methods.Where(method => method.Attributes.HasFlag(MethodAttributes.PinvokeImpl));
        var passed = imported.SelectMany(method => method.GetParameters()).Select(it => it.ParameterType).ToList();
        Expect(passed.Count > 0 && passed.TrueForAll(type => type.IsPrimitive || type.IsPointer || type == typeof(byte[])));
        var entry = (Delegate)Named("Controller")!.GetField("KeptEntry", Any | BindingFlags.Static)!.GetValue(null)!;
        Expect(entry.Method.IsStatic && entry.Target == null);
        Expect(entry.Method.GetCustomAttributes().Any(it => it.GetType().Name == "MonoPInvokeCallbackAttribute"));
    }

    private static IEnumerable<string> InHeader(string pattern) =>
        Regex.Matches(File.ReadAllText(HeaderPath), pattern).Select(match => match.Groups[1].Value);

    private static Type? Named(string name) =>
        Array.Find(Types, type => type.Name.Equals(name.Replace("_", ""), StringComparison.OrdinalIgnoreCase));

    // Pointers are passed, so it is the size in managed memory that counts.
    private static object? SizeOf(Type type) =>
        typeof(Unsafe).GetMethod(nameof(Unsafe.SizeOf))!.MakeGenericMethod(type).Invoke(null, null);
}
