using System.Runtime.CompilerServices;

namespace Baddie.Tests;

internal static class Support
{
    public const string Room = "..........\n..........\n##########";

    public static string InProject(string path, [CallerFilePath] string caller = "") =>
        Path.GetFullPath(Path.Combine(caller, "../../../..", path));

    public static void Expect(bool holds, [CallerArgumentExpression(nameof(holds))] string what = "")
    {
        if (!holds)
        {
            throw new InvalidOperationException(what);
        }
    }

    public static void Equal<T>(T expected, T actual) =>
        Expect(EqualityComparer<T>.Default.Equals(expected, actual), $"expected {expected}, and got {actual}");

    public static T Throws<T>(Action call, string words = "") where T : Exception
    {
        try
        {
            call();
        }
        catch (T thrown) when (thrown.Message.Contains(words))
        {
            return thrown;
        }
        throw new InvalidOperationException($"no {typeof(T).Name} was thrown");
    }

    public static void Refuses(Status status, Action call, string words = "") =>
        Equal(status, Throws<BaddieException>(call, words).Status);

    public static SimEvent RunUntil(this Sim sim, EventKind kind, int mostTicks = 600)
    {
        for (var tick = 0; tick < mostTicks; tick++)
        {
            sim.Step();
            foreach (var found in sim.GetEvents().Where(it => it.Kind == kind))
            {
                return found;
            }
        }
        throw new InvalidOperationException($"no {kind} in {mostTicks} ticks");
    }
}
