using System;
using UnityEngine;

namespace Crumple.Unity
{
    // A component that is told of its object's events.
    internal interface IListener<T>
    {
        void Hear(in T happened);
    }

    // Empties the queues that components listen to. The others are left for scripts to read.
    internal sealed class Events
    {
        private delegate int Reader<T>(World world, Span<T> events, out int lost);

        private readonly Queue<ClothEvent> cloths = new(ClothInstance.ReadEvents, e => e.UserData);
        private readonly Queue<RagdollEvent> ragdolls = new(Ragdoll.ReadEvents, e => e.UserData);
        private readonly Queue<CharacterEvent> walkers = new(Character.ReadEvents, e => e.UserData);
        private readonly Queue<PieceEvent> pieces = new(Piece.ReadEvents, e => e.UserData);
        private readonly Queue<VehicleEvent> vehicles = new(Vehicle.ReadEvents, e => e.UserData);

        public void Deliver(World world, Members members)
        {
            cloths.Deliver(world, members);
            ragdolls.Deliver(world, members);
            walkers.Deliver(world, members);
            pieces.Deliver(world, members);
            vehicles.Deliver(world, members);
        }

        private sealed class Queue<T>
        {
            private readonly T[] taken = new T[64];
            private readonly Reader<T> read;
            private readonly Func<T, ulong> userData;

            public Queue(Reader<T> read, Func<T, ulong> userData) =>
                (this.read, this.userData) = (read, userData);

            public void Deliver(World world, Members members)
            {
                int waiting;
                do
                {
                    waiting = read(world, taken, out _);
                    for (int i = 0; i < Math.Min(waiting, taken.Length); i++)
                    {
                        CrumpleBehaviour member = members.Find(userData(taken[i]));
                        if (member is not IListener<T> listener || !member.IsBuilt) continue;
                        try { listener.Hear(taken[i]); }
                        catch (Exception thrown) { Debug.LogException(thrown, member); }
                    }
                }
                while (waiting > taken.Length);
            }
        }
    }
}
