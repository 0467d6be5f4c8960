using System;
using System.Collections.Generic;

namespace Baddie
{
    // Steps a simulation, reads what came of it, and saves it.
    public sealed unsafe partial class Sim
    {
        /// <summary>Runs one tick, and moves every body that <see cref="Think"/> has never been given.</summary>
        public void Step()
        {
            using var sim = Borrow();
            var before = Checkpoint();
            sim.Check(C.baddie_step(sim), before);
        }

        /// <summary>Runs one tick with bodies where the game has put them, and writes what each presses.</summary>
        public void Think(ReadOnlySpan<Body> bodies, Span<Intent> intents)
        {
            if (intents.Length < bodies.Length)
            {
                throw new ArgumentException($"it has room for {intents.Length}; give room for {bodies.Length}", nameof(intents));
            }
            using var sim = Borrow();
            var before = Checkpoint();
            fixed (Body* observed = bodies)
            fixed (Intent* pressed = intents)
            {
                sim.Check(C.baddie_think(sim, observed, pressed, (nuint)bodies.Length), before);
            }
        }

        /// <summary>What happened on the last tick.</summary>
        public List<SimEvent> GetEvents(List<SimEvent>? into = null) =>
            Fill<RawEvent, SimEvent>(into, (sim, _, items, room, count) => C.baddie_get_events(sim, items, room, count));

        /// <summary>The debug lines of a layer, such as <c>links</c>, <c>route</c>, <c>sight</c> or <c>bodies</c>.</summary>
        public List<Line> GetLines(string layer, List<Line>? into = null) =>
            Fill<RawLine, Line>(into, (sim, name, items, room, count) => C.baddie_get_lines(sim, name, items, room, count), layer);

        /// <summary>Everything that decides what happens next. It is the same on every machine.</summary>
        public byte[] Snapshot() => Bytes(ListSnapshot);

        /// <summary>The same with no garbage, for rollback. It replaces an array that is too short, and returns the length.</summary>
        public int Snapshot(ref byte[] into)
        {
            using var sim = Borrow();
            var bytes = Fetch(sim, ListSnapshot, null);
            if (into == null || into.Length < bytes.Length)
            {
                into = new byte[bytes.Length * 2];
            }
            bytes.CopyTo(into);
            return bytes.Length;
        }

        /// <summary>Goes to a snapshot of any simulation that was opened with the same level.</summary>
        public void Restore(ReadOnlySpan<byte> snapshot)
        {
            using var sim = Borrow();
            fixed (byte* bytes = snapshot)
            {
                sim.Check(C.baddie_restore(sim, bytes, (nuint)snapshot.Length));
            }
        }

        /// <summary>Loads a save whose level may have been patched, and returns how many actors it had to move.</summary>
        public int RestoreAdapted(ReadOnlySpan<byte> snapshot)
        {
            using var sim = Borrow();
            nuint moved;
            fixed (byte* bytes = snapshot)
            {
                sim.Check(C.baddie_restore_adapted(sim, bytes, (nuint)snapshot.Length, &moved));
            }
            return (int)moved;
        }

        private static readonly Lister<byte> ListSnapshot = (sim, _, items, room, count) => C.baddie_snapshot(sim, items, room, count);
    }
}
