using System;
using System.Numerics;
using static Crumple.Engines.LeftHanded;

namespace Crumple.Engines
{
    /// <summary>Has a left-handed engine answer a world's queries, and feel its characters and
    /// wheels. Give it to <see cref="World.SetHost"/>.</summary>
    public sealed class SceneHost<T> : IHost where T : class
    {
        private readonly IScene<T> scene;
        private readonly Registry<T> things;
        private readonly Hit[] touches = new Hit[Constants.MaxCharacterHits];
        private SceneHit<T>[] hits = new SceneHit<T>[32];
        private T[] colliders = new T[32];

        /// <param name="scene">The engine.</param>
        /// <param name="things">Gives hits their ids.</param>
        public SceneHost(IScene<T> scene, Registry<T> things) =>
            (this.scene, this.things) = (scene, things);

        /// <inheritdoc/>
        public void Cast(in HostQuery query, ref HostAnswers answers)
        {
            Probe probe = ProbeOf(query);
            Vector3 way = Point(query.Translation);
            float length = way.Length();
            int count;
            // A full buffer may have lost the nearest.
            while ((count = scene.Cast(probe, way / length, length, hits)) == hits.Length)
                hits = new SceneHit<T>[2 * count];

            // Crumple keeps only so many, and needs just the first after those that it begins in.
            var first = new SceneHit<T> { Distance = float.PositiveInfinity };
            (ulong id, ThingState state) nearest = default;
            foreach (ref SceneHit<T> found in hits.AsSpan(0, count))
            {
                if (found.Distance >= first.Distance) continue;
                if (!Admits(query, found.Collider, out ulong id, out ThingState state)) continue;
                if (found.Distance <= 0) Add(ref answers, id, state);
                else (first, nearest) = (found, (id, state));
            }
            if (first.Collider == null) return;
            ref HostHit hit = ref Add(ref answers, nearest.id, nearest.state);
            hit.Flags |= HostHitFlags.Point;
            hit.Fraction = Math.Min(first.Distance / (double)length, 1);
            (hit.Point, hit.Normal) = (Flip(first.Point), Flip(first.Normal));
        }

        /// <inheritdoc/>
        public void Overlap(in HostQuery query, ref HostAnswers answers)
        {
            Probe probe = ProbeOf(query);
            int count;
            while ((count = scene.Overlap(probe, colliders)) == colliders.Length)
                colliders = new T[2 * count];

            foreach (T collider in colliders.AsSpan(0, count))
            {
                if (!Admits(query, collider, out ulong id, out ThingState state)) continue;
                if (!scene.Penetrate(probe, collider, out Vector3 way, out float depth)) continue;
                ref HostHit hit = ref Add(ref answers, id, state);
                (hit.Depth, hit.Normal) = (depth, Flip(way));
            }
        }

        /// <summary>Has a character that has just moved push the engine's bodies that it ran into,
        /// and weigh on the one that it stands on.</summary>
        /// <param name="character">Who moved.</param>
        /// <param name="wanted">The velocity that it asked for, in Crumple's axes.</param>
        /// <param name="dt">The time that the move stood for.</param>
        public void PushAround(Character character, Vector3 wanted, float dt)
        {
            Span<CharacterId> one = stackalloc CharacterId[] { character };
            int count = Math.Min(Character.ReadHits(character.World, one, touches), touches.Length);
            if (count == 0) return;
            CharacterSettings settings = character.GetSettings();
            CharacterState state = Character.Read(character.World, character);
            Vector3 up = Vector3.Transform(Vector3.UnitY, state.Pose.Rotation);

            foreach (ref Hit hit in touches.AsSpan(0, count))
            {
                bool isGround =
                    state.Footing != Footing.Air && hit.UserData == state.GroundUserData;
                if (hit.Kind != HitKind.Host || isGround || !IsDynamic(hit.UserData, out T thing))
                    continue;
                Vector3 level = up * Vector3.Dot(hit.Normal, up) - hit.Normal;
                if (level.LengthSquared() < 1e-6f) continue;
                level = Vector3.Normalize(level);
                // No more than would bring the body up to the character's speed.
                float closing = Vector3.Dot(wanted - hit.Velocity, level);
                float impulse =
                    Math.Min(scene.MassOf(thing).Mass * closing, settings.Strength * dt);
                if (impulse > 0) scene.Push(thing, Flip(level * impulse), Vector3.Zero);
            }
            if (state.Footing == Footing.Air || state.GroundKind != HitKind.Host) return;
            float gravity = character.World.GetSettings().Gravity.Length() * settings.GravityScale;
            PushAt(state.GroundUserData, state.GroundPoint, -up * (settings.Mass * gravity * dt));
        }

        /// <summary>Has the engine's bodies feel the wheels that stood on them for a
        /// step.</summary>
        public void BearWheels(ReadOnlySpan<WheelState> wheels, float dt)
        {
            for (int i = 0; i < wheels.Length; i++)
            {
                ref readonly WheelState wheel = ref wheels.At(i);
                if (wheel.GroundKind == HitKind.Host)
                    PushAt(wheel.GroundUserData, wheel.GroundPoint, -wheel.Force * dt);
            }
        }

        private void PushAt(ulong id, Double3 point, Vector3 impulse)
        {
            if (!IsDynamic(id, out T thing)) return;
            Vector3 arm = Point(point) - scene.Describe(thing).Centre;
            scene.Push(thing, Flip(impulse), Vector3.Cross(arm, Flip(impulse)));
        }

        private bool IsDynamic(ulong id, out T thing) =>
            (thing = things.Find(id)) != null && scene.Describe(thing).Kind == BodyKind.Dynamic;

        private bool Admits(in HostQuery query, T collider, out ulong id, out ThingState state)
        {
            (id, state) = (0, default);
            if (scene.OwnerOf(collider) is not T owner) return false;
            id = things.IdOf(owner);
            for (int i = 0; i < query.IgnoredIds.Length; i++)
                if (query.IgnoredIds.At(i) == id) return false;

            state = scene.Describe(collider);
            Include needed = state.IsSensor ? Include.Sensors : Include.None;
            needed |= state.Kind switch
            {
                BodyKind.Dynamic => Include.Dynamic,
                BodyKind.Kinematic => Include.Kinematic,
                _ => Include.Static,
            };
            return (query.Include & needed) == needed;
        }

        private static Probe ProbeOf(in HostQuery query) => new Probe
        {
            Kind = query.Shape,
            Centre = Point(query.Pose.Position),
            Rotation = Flip(query.Pose.Rotation),
            Radius = query.Radius,
            HalfExtents = query.HalfExtents,
            Mask = query.Mask,
            Sensors = (query.Include & Include.Sensors) != 0,
        };

        private static ref HostHit Add(ref HostAnswers answers, ulong id, in ThingState state)
        {
            ref HostHit hit = ref answers.Add(id);
            hit.Flags = HostHitFlags.Pose;
            hit.Pose = Pose(state.Position, state.Rotation);
            hit.Centre = Flip(state.Centre);
            hit.Velocity = Flip(state.Velocity);
            hit.AngularVelocity = FlipAxial(state.AngularVelocity);
            (hit.Friction, hit.Restitution) = (state.Friction, state.Restitution);
            return ref hit;
        }
    }
}
